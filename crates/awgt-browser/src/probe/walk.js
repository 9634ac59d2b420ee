// The walk: what is rendered, as flat lists. Roles, names and locators are worked out in Rust.

const MOST_NODES = 200_000;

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

/** Whether the walk also takes in the parts of forms that are not rendered. */
let walksUnrendered = false;

const FORM_PART = "form, input:not([type=hidden]), select, textarea";
const NEVER_SHOWN = "script, style, template, noscript, datalist, input[type=hidden]";

/**
 * Whether it is an input that is hidden behind something which works it: a styled box behind its
 * label, or a file input behind a button or a drop zone.
 * @param {Element} element
 */
function hasStandIn(element) {
  if (element.localName !== "input") return false;
  const { type } = /** @type {HTMLInputElement} */ (element);
  if (type !== "checkbox" && type !== "radio" && type !== "file") return false;
  return !!(labelsOf(element)[0]?.checkVisibility() || (type === "file" && drawnParent(element)?.checkVisibility()));
}

/**
 * Whether it lies in a form, or is or holds a form or a field, or labels one.
 * @param {Element} element
 */
function concernsForm(element) {
  return !element.matches(NEVER_SHOWN) && !!(element.closest(`${FORM_PART}, label`) ?? element.querySelector(FORM_PART));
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
  let traits = listenerTraits(element) | (around.marks.size ? (around.marks.get(element) ?? 0) : 0);
  if (!element.checkVisibility() && (style.display !== "contents" || around.unrendered)) {
    if (tag === "a") addHiddenLink(walk, element);
    else if (element.firstElementChild) for (const link of element.getElementsByTagName("a")) addHiddenLink(walk, link);
    if (!around.unrendered && hasStandIn(element)) traits |= UNTOUCHABLE;
    else if (walksUnrendered && concernsForm(element)) traits = UNTOUCHABLE | UNRENDERED;
    else return null;
  }

  const box = boxOf(element);
  const { position } = style;
  const fixed = position === "fixed";
  const { index, offset, covered, inert, hiddenBy, marks } = around;
  const inside = { index, offset, pointer: style.cursor === "pointer", covered, inert, hiddenBy, fixed: around.fixed || fixed, unrendered: !!(traits & UNRENDERED), marks };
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
  if (tag === "body" && element.ownerDocument.designMode === "on") traits |= EDITABLE;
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
  const surroundings = [{ index: -1, offset, pointer: false, covered: !!cover, inert: false, hiddenBy: null, fixed: false, unrendered: false, marks }];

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
