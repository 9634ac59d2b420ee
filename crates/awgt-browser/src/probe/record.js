// What the walk writes down for one node: its text, value, label and attributes.

const MOST_OPTIONS = 300;
const MOST_HIDDEN_LINKS = 500;
const LONGEST_TEXT = 400;
const LONGEST_ADDRESS = 4000;
const UNTIDY = /\s\s|[^\S ]/;
const CONTROL = /^(?:a|button|input|select|textarea|summary)$/;
const FIELD_ROLE = /^(?:switch|checkbox|radio|combobox)$/;
const PICTURE = /^(?:img|svg|canvas|video|iframe|embed|object)$/;
const VALUELESS_INPUT = /^(?:checkbox|radio|file|password)$/;

/**
 * Cuts between words, since half a secret would not be recognised as one.
 * @param {string} text
 * @param {number} longest
 */
function cut(text, longest = LONGEST_TEXT) {
  if (text.length <= longest) return text;
  const space = text.lastIndexOf(" ", longest);
  if (space > 0) return text.slice(0, space);
  // Chinese has no spaces, and a token has nothing but ASCII.
  return text.slice(0, longest).replace(/[!-~]*$/, "…");
}

/** @param {string} text */
function words(text) {
  const trimmed = text.trim();
  return trimmed && cut(UNTIDY.test(trimmed) ? trimmed.replace(/\s+/g, " ") : trimmed);
}

/** @param {any} element */
function labelOf(element) {
  let text = "";
  const named = element.getAttribute("aria-labelledby");
  if (named) {
    for (const id of named.split(" ")) text += ` ${element.getRootNode().getElementById(id)?.textContent ?? ""}`;
    return words(text);
  }
  for (const label of labelsOf(element)) {
    for (const child of label.childNodes) if (!child.contains(element)) text += ` ${child.textContent}`;
  }
  return words(text);
}

/**
 * The labels of the trees walked so far, by their `for`.
 * @type {Map<Node, Map<string, Element>>}
 */
const labelsByTree = new NativeMap();

/**
 * `element.labels` searches the whole document for each field, which is quadratic in a long form.
 * @param {Element} element
 * @returns {Element[]}
 */
function labelsOf(element) {
  const tree = /** @type {Document} */ (element.getRootNode());
  let byTarget = labelsByTree.get(tree);
  if (!byTarget) {
    labelsByTree.set(tree, (byTarget = new NativeMap()));
    for (const label of matching(tree, "label[for]")) {
      const target = label.getAttribute("for") ?? "";
      if (!byTarget.has(target)) byTarget.set(target, label);
    }
  }
  const label = (element.id && byTarget.get(element.id)) || element.closest("label");
  return label ? [label] : [];
}

/**
 * @param {Walk} walk
 * @param {Node} node
 * @param {number} parent
 * @param {string} text
 */
function addText(walk, node, parent, text) {
  walked.push(node);
  walk.numbers.push(parent, -1);
  walk.strings.push(text);
  walk.hasContent = true;
}

/**
 * @param {Walk} walk
 * @param {any} element
 * @param {Surroundings} around
 * @param {number} traits
 * @param {DOMRect} box
 * @returns {number} its index
 */
function addElement(walk, element, around, traits, box) {
  const { numbers, strings } = walk;
  const tag = element.localName;
  let value = "";
  let labelled = false;
  if (CONTROL.test(tag)) {
    walk.hasControl = walk.hasContent = true;
    if (element.willValidate === false && element.matches(":disabled")) traits |= DISABLED;
    if (tag === "input" || tag === "select" || tag === "textarea") {
      labelled = true;
      const chosen = element.type === "checkbox" || element.type === "radio";
      if (element.checked) traits |= CHECKED;
      if (chosen ? element.checked : element.value) traits |= FILLED;
      if (element.willValidate && !element.validity.valid) traits |= INVALID;
      if (!VALUELESS_INPUT.test(element.type)) value = cut(element.value);
    } else if (tag === "button") {
      labelled = FIELD_ROLE.test(element.role);
    }
  } else if (!walk.hasContent && PICTURE.test(tag)) {
    walk.hasContent = true;
  }
  const first = strings.push(tag, value, "");

  if (element.hasAttributes()) {
    for (const name of element.getAttributeNames()) {
      if (name === "style" || name === "d" || name === "srcdoc") continue;
      if (name === "value" && element.type === "password") continue;
      let text = element.getAttribute(name) ?? "";
      if (name === "aria-labelledby") labelled = true;
      else if (name === "contenteditable" && text !== "false") traits |= EDITABLE;
      else if (name === "ondblclick") traits |= ON_DOUBLE_CLICK;
      else if (name === "oncontextmenu") traits |= ON_CONTEXT_MENU;
      else if (name === "onmousedown") traits |= ON_CLICK;
      const isAddress = (name === "href" && tag !== "use" && text !== "#") || (name === "action" && tag === "form");
      if (isAddress) text = typeof element.href === "string" ? element.href : absolute(text, element);
      strings.push(name, cut(text, isAddress ? LONGEST_ADDRESS : LONGEST_TEXT));
    }
  }
  if (traits & INVALID) strings.push("validationmessage", words(element.validationMessage));
  if (labelled) strings[first - 1] = labelOf(element);
  numbers.push(around.index, (strings.length - first) / 2, traits);
  numbers.push(round(box.left + around.offset.x), round(box.top + around.offset.y), round(box.width), round(box.height));
  return walked.push(element) - 1;
}

/**
 * @param {string} address
 * @param {Element} element
 */
function absolute(address, element) {
  return NativeURL.canParse(address, element.baseURI) ? new NativeURL(address, element.baseURI).href : address;
}

/**
 * @param {Walk} walk
 * @param {Element} element
 */
function addHiddenLink(walk, element) {
  const { href } = /** @type {HTMLAnchorElement} */ (element);
  if (walk.hiddenLinks.length < MOST_HIDDEN_LINKS && typeof href === "string" && href.startsWith("http")) {
    // Frameworks turn these links into writes, or into requests for a part of a page.
    if (!element.matches("[data-method], [data-turbo-method], [data-remote], [download]")) walk.hiddenLinks.push(href);
  }
}

/**
 * Options are never rendered while their list is closed.
 * @param {Walk} walk
 * @param {HTMLSelectElement} select
 * @param {Surroundings} inside
 * @param {DOMRect} box
 */
function addOptions(walk, select, inside, box) {
  for (let position = 0; position < select.options.length; position++) {
    const option = select.options[position];
    if (position >= MOST_OPTIONS && !option.selected) continue;
    const traits = (option.selected ? CHECKED : 0) | (option.disabled ? DISABLED : 0);
    addText(walk, option, addElement(walk, option, inside, traits, box), words(option.label));
  }
}
