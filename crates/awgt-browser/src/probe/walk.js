// The walk: what is rendered, as flat lists. Roles, names and locators are worked out in Rust.

const MOST_NODES = 200_000;
const MOST_OPTIONS = 300;
const MOST_HIDDEN_LINKS = 500;
const LONGEST_TEXT = 400;
const LONGEST_ADDRESS = 4000;
const CONTROL = /^(?:a|button|input|select|textarea|summary)$/;
const PICTURE = /^(?:img|svg|canvas|video|iframe|embed|object)$/;
const VALUELESS_INPUT = /^(?:checkbox|radio|file|password)$/;

/**
 * The nodes of the last walk, by their index in the snapshot.
 * @type {Node[]}
 */
let walked = [];

/**
 * The documents and shadow roots of the last walk.
 * @type {(Document | ShadowRoot)[]}
 */
let walkedRoots = [];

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
  return cut(text.replace(/\s+/g, " ").trim());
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

/**
 * Starts on a document or a shadow root.
 * @param {Document | ShadowRoot} root
 * @param {Map<Element, number>} marks
 */
function enterTree(root, marks) {
  walkedRoots.push(root);
  watchMutations(root);
  markDelegated(root, marks);
  markHoverTriggers(root, marks);
}

/**
 * Adds one element, and says what its children inherit. `null` if it is not rendered.
 * @param {Walk} walk
 * @param {HTMLElement} element
 * @param {Surroundings} around
 * @param {Element | null} cover
 * @returns {Surroundings | null}
 */
function visit(walk, element, around, cover) {
  const style = styleOf(element);
  const tag = element.localName;
  let traits = listenerTraits(element) | (around.marks.get(element) ?? 0);
  if (!element.checkVisibility() && style.display !== "contents") {
    if (tag === "a") addHiddenLink(walk, element);
    else if (element.firstElementChild) for (const link of element.getElementsByTagName("a")) addHiddenLink(walk, link);
    // A styled box or upload button hides the real one, which its label still works.
    const { type } = /** @type {HTMLInputElement} */ (element);
    if (tag !== "input" || !(type === "checkbox" || type === "radio" || type === "file")) return null;
    if (!labelsOf(element)[0]?.checkVisibility()) return null;
    traits |= UNTOUCHABLE;
  }

  const box = boxOf(element);
  const { position } = style;
  const fixed = position === "fixed";
  const inside = { ...around, pointer: style.cursor === "pointer", fixed: around.fixed || fixed };
  if (fixed) traits |= FIXED;
  if (inside.pointer && !around.pointer) traits |= POINTER;
  if (element.inert) inside.inert = true;
  if (cover && around.covered && position !== "static") inside.covered = !liesAbove(element, box, cover);
  if (inside.covered || inside.inert) traits |= COVERED;

  const escapes = fixed || (position === "absolute" && !around.hiddenBy?.contains(element.offsetParent));
  if (escapes) inside.hiddenBy = null;
  const isPage = tag === "html" || tag === "body";
  if (box.width <= 1 || box.height <= 1) {
    if (!isPage && style.overflow !== "visible" && style.display !== "contents") inside.hiddenBy = element;
  } else if (inside.fixed ? fixed && outsideViewport(box) : box.right + around.offset.x <= 0 && position !== "static") {
    inside.hiddenBy = element;
  } else if (box.height > 100 && element.scrollHeight > element.clientHeight + 40) {
    if (tag === "html" || /auto|scroll/.test(style.overflowY)) traits |= SCROLLS;
  }
  if (inside.hiddenBy || style.visibility !== "visible" || style.pointerEvents === "none") {
    traits |= UNTOUCHABLE;
    if (tag === "a") addHiddenLink(walk, element);
  }
  if (element.shadowRoot) traits |= SHADOW_HOST;
  if (tag === "html") {
    const page = element.ownerDocument;
    traits |= (shared.listeners.get(page) ?? 0) | (shared.listeners.get(page.defaultView ?? page) ?? 0);
  }
  if (traits & ON_CLICK) readJQuerySelectors(element);

  inside.index = addElement(walk, element, around, traits, box);
  if (tag === "select") addOptions(walk, /** @type {any} */ (element), inside, box);
  return inside;
}

/** @param {DOMRect} box */
function outsideViewport(box) {
  return box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight;
}

/**
 * A drawing is one node, but for its title, the symbol that it shows and the parts that take input.
 * @param {Walk} walk
 * @param {Element} drawing
 * @param {Surroundings} inside
 */
function addDrawingParts(walk, drawing, inside) {
  for (const part of drawing.getElementsByTagName("*")) {
    const tag = part.localName;
    const traits = listenerTraits(part) | (inside.marks.get(part) ?? 0);
    const worded = tag === "title" || tag === "text";
    if (!traits && !worded && tag !== "use" && tag !== "a") continue;
    const index = addElement(walk, part, inside, traits | (inside.covered ? COVERED : 0), boxOf(part));
    if (worded) addText(walk, part, index, words(part.textContent ?? ""));
  }
}

/** @returns {Walk} */
function walkPage() {
  /** @type {Walk} */
  const walk = { numbers: [], strings: [], hiddenLinks: [], hasControl: false, hasContent: false };
  walked = [];
  walkedRoots = [];
  labelsByTree.clear();
  if (!document.documentElement) return walk;

  const cover = findCover();
  const marks = new NativeMap();
  readJQuerySelectors(document);
  if (document.body) readJQuerySelectors(document.body);
  enterTree(document, marks);
  const offset = { x: scrollX, y: scrollY };
  // Two stacks in step, and no recursion: a page may nest deeper than the call stack.
  /** @type {Node[]} */
  const nodes = [document.documentElement];
  /** @type {Surroundings[]} */
  const surroundings = [{ index: -1, offset, pointer: false, covered: !!cover, inert: false, hiddenBy: null, fixed: false, marks }];

  while (nodes.length && walked.length < MOST_NODES) {
    const node = /** @type {any} */ (nodes.pop());
    const around = /** @type {Surroundings} */ (surroundings.pop());
    if (node.nodeType === 3) {
      const text = words(node.data);
      if (text) addText(walk, node, around.index, text);
      continue;
    }
    const inside = node.nodeType === 1 ? visit(walk, node, around, cover) : null;
    if (!inside) continue;

    const tag = node.localName;
    /** @type {Node[]} */
    const slotted = tag === "slot" ? node.assignedNodes() : [];
    if (tag === "svg") {
      addDrawingParts(walk, node, inside);
    } else if (slotted.length) {
      for (let position = slotted.length; position--; surroundings.push(inside)) nodes.push(slotted[position]);
    } else if (tag === "iframe" || tag === "frame") {
      const content = node.contentDocument;
      if (!content?.documentElement) continue;
      const origin = frameOrigin(node);
      enterTree(content, marks);
      nodes.push(content.documentElement);
      surroundings.push({ ...inside, offset: { x: around.offset.x + origin.x, y: around.offset.y + origin.y } });
    } else if (tag !== "select" && tag !== "textarea") {
      if (node.shadowRoot) enterTree(node.shadowRoot, marks);
      for (let child = (node.shadowRoot ?? node).lastChild; child; child = child.previousSibling) {
        nodes.push(child);
        surroundings.push(inside);
      }
    }
  }
  return walk;
}
