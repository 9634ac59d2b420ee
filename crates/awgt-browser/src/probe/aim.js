// Getting an element ready for input.

const NESTED_CONTROL = "a, button, input, select, textarea, summary, label, [role=button]";
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.03, 0.1],
];

/**
 * Whether a click on `hit` is a click on `target`, and on no control inside it.
 * @param {Element} target
 * @param {Element | null} hit
 */
function reaches(target, hit) {
  const whole = target.matches(NESTED_CONTROL) || target.hasAttribute("role");
  for (; hit && hit !== target; hit = drawnParent(hit)) {
    if (!hit.matches(NESTED_CONTROL)) continue;
    // A control's only inner control is how it is used, and so is a custom element's own button.
    const isPart = (whole && target.querySelectorAll(NESTED_CONTROL).length < 2) || hit.getRootNode() === target.shadowRoot;
    if (!isPart) return false;
  }
  return hit === target;
}

/**
 * A point of the viewport at which a hit test finds the element.
 * @param {Element} element
 * @param {(target: Element, hit: Element | null) => boolean} accepts
 * @returns {Point | null}
 */
function pointOn(element, accepts) {
  const offset = { x: 0, y: 0 };
  for (let frame = element.ownerDocument.defaultView?.frameElement; frame; ) {
    const origin = frameOrigin(frame);
    offset.x += origin.x;
    offset.y += origin.y;
    frame = frame.ownerDocument.defaultView?.frameElement;
  }
  // A link around a floated or positioned child has an empty box of its own.
  const boxes = [...element.getClientRects(), ...(element.firstElementChild?.getClientRects() ?? [])];
  for (const box of boxes) {
    const left = max(box.left + offset.x, 0);
    const upper = max(box.top + offset.y, 0);
    const width = min(box.right + offset.x, innerWidth) - left;
    const height = min(box.bottom + offset.y, innerHeight) - upper;
    if (width < 1 || height < 1) continue;
    for (const [across, down] of SPOTS) {
      const point = { x: left + width * across, y: upper + height * down };
      if (accepts(element, elementAt(point.x, point.y))) return point;
    }
  }
  return null;
}

/**
 * A custom select keeps its input tiny or under its other parts, and takes clicks on its whole box.
 * @param {Element} input
 */
function pointAround(input) {
  let box = drawnParent(input);
  for (let steps = 0; box && steps < 4 && box.querySelectorAll("input").length < 2; steps++, box = drawnParent(box)) {
    // An icon in it may clear the value.
    const point = pointOn(box, (target, hit) => holds(target, hit) && !hit?.closest("a[href], button, svg, i"));
    if (point) return point;
  }
  return null;
}

/**
 * @param {Element} element
 * @param {boolean} hovering
 */
function pointFor(element, hovering) {
  const direct = pointOn(element, hovering ? holds : reaches);
  if (direct || element.localName !== "input") return direct;
  if (element.matches("[readonly], [role=combobox], [role=combobox] *")) return pointAround(element);
  // A styled box is worked through its label, or through what is drawn in its place.
  const standIn = labelsOf(element)[0] ?? (/^(?:checkbox|radio)$/.test(element.getAttribute("type") ?? "") ? element.parentElement : null);
  return standIn && pointOn(standIn, (target, hit) => holds(target, hit) && !hit?.closest("a[href], button"));
}

/**
 * Finds where to point at an element, scrolling to it if need be.
 * @param {Element} element
 * @param {boolean} hovering
 * @returns {Promise<Point | null>}
 */
async function aim(element, hovering) {
  const point = pointFor(element, hovering);
  if (point) return point;
  const shown = element.checkVisibility() ? element : (labelsOf(element)[0] ?? element);
  const before = boxOf(shown);
  shown.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const after = boxOf(shown);
  // Scroll events come with the next frame, and would close a menu that the click opens.
  if (after.top !== before.top || after.left !== before.left || shown.ownerDocument !== document) await nextFrame();
  finishAnimations();
  return pointFor(element, hovering);
}

/**
 * Gives an element the keyboard, as the Tab key would. The page has it while no element does.
 * @param {HTMLElement} element
 */
function takeFocus(element) {
  if (element === document.documentElement) {
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    return true;
  }
  element.focus();
  return element.matches(":focus-within") || (element.isContentEditable && element.contains(element.ownerDocument.activeElement));
}

/**
 * Tells the page of a value that was chosen in one of the browser's own pickers.
 * @param {Element} element
 */
function announceChange(element) {
  element.dispatchEvent(new NativeEvent("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new NativeEvent("change", { bubbles: true }));
}

// Frameworks put a setter of their own on the element, to ignore values that a script assigns.
const assignValue = detach(/** @type {Function} */ (getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set));

/**
 * Selects a field's content so that typing replaces it. A field that has a picker gets its value.
 * @param {any} field
 * @param {string} text
 * @returns {"type" | "done" | "unusable"}
 */
function prepareField(field, text) {
  if (field.disabled || field.readOnly || !takeFocus(field)) return "unusable";
  if (/^(?:date|time|datetime-local|month|week|color|range)$/.test(field.type)) {
    assignValue(field, text);
    announceChange(field);
    return "done";
  }
  if (field.select) field.select();
  else field.ownerDocument.getSelection().selectAllChildren(field);
  return "type";
}

/**
 * The list of a `select` is drawn outside the page, where no input can be sent.
 * @param {HTMLSelectElement} select
 * @param {string} label
 * @returns {"done" | "unusable"}
 */
function chooseOption(select, label) {
  for (const option of select.options ?? []) {
    if (select.disabled || option.disabled || words(option.label) !== label) continue;
    takeFocus(select);
    option.selected = true;
    announceChange(select);
    return "done";
  }
  return "unusable";
}
