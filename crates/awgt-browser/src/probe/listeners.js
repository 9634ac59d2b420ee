// Which elements react to input: by their own listeners, or by ones that delegate.

/** @type {Record<string, number>} */
const TRAIT_OF_EVENT = {
  __proto__: /** @type {any} */ (null),
  click: ON_CLICK,
  mousedown: ON_CLICK,
  mouseup: ON_CLICK,
  pointerdown: ON_CLICK,
  pointerup: ON_CLICK,
  mouseenter: ON_HOVER,
  mouseover: ON_HOVER,
  pointerenter: ON_HOVER,
  pointerover: ON_HOVER,
  mousemove: ON_HOVER,
  pointermove: ON_HOVER,
  dblclick: ON_DOUBLE_CLICK,
  contextmenu: ON_CONTEXT_MENU,
  keydown: ON_KEY,
  keyup: ON_KEY,
  keypress: ON_KEY,
  resize: ON_RESIZE,
};

// A listener that delegates names its targets in its source.
const NAMED_SELECTOR = /\.(?:closest|matches)\(\s*(["'`])(.+?)\1\s*\)|\.classList\.contains\(\s*["'`]([\w-]+)/g;
const LONGEST_LISTENER_READ = 4000;
const listenersRead = new WeakSet();

/**
 * @param {string} selector
 * @param {number} trait
 */
function noteDelegated(selector, trait) {
  shared.delegated.set(selector, (shared.delegated.get(selector) ?? 0) | trait);
}

/**
 * @param {Function & { delegationSelector?: unknown }} listener
 * @param {number} trait
 */
function readSelectors(listener, trait) {
  if (listenersRead.has(listener)) return;
  listenersRead.add(listener);
  if (typeof listener.delegationSelector === "string") noteDelegated(listener.delegationSelector, trait);
  const source = sourceOf(listener).slice(0, LONGEST_LISTENER_READ);
  if (!source.includes("target")) return;
  for (const match of source.matchAll(NAMED_SELECTOR)) noteDelegated(match[2] ?? `.${match[3]}`, trait);
}

function watchListeners() {
  intercept(EventTarget.prototype, "addEventListener", (native, self, parameters) => {
    const result = apply(native, self, parameters);
    const trait = typeof parameters[0] === "string" ? TRAIT_OF_EVENT[parameters[0]] : undefined;
    if (trait) {
      const target = self ?? window;
      shared.listeners.set(target, (shared.listeners.get(target) ?? 0) | trait);
      if (!(trait & (ON_KEY | ON_RESIZE)) && typeof parameters[1] === "function") readSelectors(parameters[1], trait);
    }
    return result;
  });
}

/** React's name for the property that holds an element's props; it has a random ending. */
let reactProps = "";

/** @param {Element} element */
function learnReactProps(element) {
  for (const key of ownKeys(element)) {
    if (typeof key === "string" && key.startsWith("__reactProps$")) reactProps = key;
  }
}

/**
 * What the element's own handlers take. React, Svelte and Solid listen once, at the root, and keep
 * each element's handlers on the element.
 * @param {any} element
 */
function listenerTraits(element) {
  let traits = shared.listeners.get(element) ?? 0;
  // The attribute first: to read the property compiles it, which may throw an error of awgt's making.
  if (element.hasAttribute("onclick") || element.onclick) {
    traits |= ON_CLICK;
    if (!reactProps) learnReactProps(element);
  }
  if (element.__click || element.$$click) traits |= ON_CLICK;
  if (element.hasAttribute("onmouseover") || element.hasAttribute("onmouseenter")) traits |= ON_HOVER;
  else if (element.onmouseover || element.onmouseenter) traits |= ON_HOVER;
  const props = reactProps && element[reactProps];
  if (props) {
    if (props.onMouseDown || props.onPointerDown) traits |= ON_CLICK;
    if (props.onMouseEnter || props.onMouseOver || props.onPointerEnter) traits |= ON_HOVER;
    if (props.onDoubleClick) traits |= ON_DOUBLE_CLICK;
    if (props.onContextMenu) traits |= ON_CONTEXT_MENU;
    if (props.onKeyDown || props.onKeyUp) traits |= ON_KEY;
  }
  return traits;
}

/**
 * jQuery adds one listener for each element and event, and keeps the selectors in a table.
 * @param {Node} holder
 */
function readJQuerySelectors(holder) {
  const events = /** @type {any} */ (window).jQuery?._data?.(holder, "events");
  if (!events) return;
  for (const type of ownKeys(events)) {
    const trait = TRAIT_OF_EVENT[/** @type {string} */ (type)];
    if (!trait) continue;
    for (const handler of events[type]) if (handler.selector) noteDelegated(handler.selector, trait);
  }
}

/**
 * Adds to `marks` the elements that delegating listeners look for.
 * @param {Document | ShadowRoot} root
 * @param {Map<Element, number>} marks
 */
function markDelegated(root, marks) {
  for (const [selector, traits] of shared.delegated) {
    for (const element of matching(root, selector)) marks.set(element, (marks.get(element) ?? 0) | traits);
  }
}
