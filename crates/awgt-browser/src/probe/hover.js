// Which elements reveal others under the pointer by style rules alone.

/** @typedef {{ trigger: string, revealed: string }} HoverRule */

/** @type {WeakMap<CSSStyleSheet, { count: number, rules: HoverRule[] }>} */
const hoverRulesBySheet = new WeakMap();
const HOVER_THEN_ANOTHER = /^(.*[^\s>+~(]):hover\)?([^\s>+~]*)([\s>+~].*)$/;
const REVEALING = ["display", "visibility", "opacity", "max-height", "left"];

/**
 * @param {CSSRuleList} list
 * @param {string} outer the selector that `&` stands for
 * @param {HoverRule[]} found
 */
function collectHoverRules(list, outer, found) {
  for (let index = 0; index < list.length; index++) {
    const rule = /** @type {CSSStyleRule} */ (list[index]);
    const written = rule.selectorText;
    const selector = outer && written ? written.replaceAll("&", outer) : written;
    if (rule.cssRules?.length) collectHoverRules(rule.cssRules, selector ?? outer, found);
    if (!selector?.includes(":hover")) continue;
    let reveals = false;
    for (const property of REVEALING) reveals ||= rule.style.getPropertyValue(property) !== "";
    if (!reveals) continue;
    for (const part of selector.split(",")) {
      // Tailwind puts the trigger last: `.item:is(:where(.group):hover *)`.
      const inverted = /^(.+):is\((.+):hover \*\)$/.exec(part);
      const match = HOVER_THEN_ANOTHER.exec(part);
      if (inverted) found.push({ trigger: inverted[2], revealed: ` ${inverted[1]}` });
      else if (match) found.push({ trigger: match[1] + match[2], revealed: match[3] });
    }
  }
}

/** @param {CSSStyleSheet} sheet */
function hoverRules(sheet) {
  /** @type {HoverRule[]} */
  const rules = [];
  try {
    const known = hoverRulesBySheet.get(sheet);
    const count = sheet.cssRules.length;
    if (known?.count === count) return known.rules;
    hoverRulesBySheet.set(sheet, { count, rules });
    collectHoverRules(sheet.cssRules, "", rules);
  } catch {
    // Another origin's rules cannot be read.
  }
  return rules;
}

/**
 * Adds to `marks` the elements whose hover rule applies to something that is hidden now.
 * @param {Document | ShadowRoot} root
 * @param {Map<Element, number>} marks
 */
function markHoverTriggers(root, marks) {
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
    for (const { trigger, revealed } of hoverRules(sheet)) {
      for (const element of matching(root, trigger + revealed)) {
        const seen = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
        const box = seen ? boxOf(element) : null;
        if (box && box.height > 0 && box.right > 0) continue;
        const before = element.previousElementSibling;
        const source = before?.matches(trigger) ? before : element.parentElement?.closest(trigger);
        if (source) marks.set(source, (marks.get(source) ?? 0) | ON_HOVER);
      }
    }
  }
}
