// The probe runs before the page's scripts, which may then replace or freeze any built-in.
// What it needs later, it takes now.

const { apply, defineProperty, getOwnPropertyDescriptor, ownKeys, setPrototypeOf } = Reflect;
const { stringify } = JSON;
const { imul, max, min, round } = Math;
const NativePromise = Promise;
const NativeProxy = Proxy;
const NativeMap = Map;
const NativeURL = URL;
const NativeEvent = Event;
const startTimer = setTimeout.bind(window);
const stopTimer = clearTimeout.bind(window);
const requestFrame = requestAnimationFrame.bind(window);
const styleOf = getComputedStyle.bind(window);
const now = performance.now.bind(performance);
/** @type {(task: () => void, options?: { priority: string }) => unknown} */
const postTask = /** @type {any} */ (window).scheduler.postTask.bind(/** @type {any} */ (window).scheduler);

/**
 * Turns a method into a function that takes `this` first.
 * @param {Function} method
 * @returns {(self: any, ...parameters: any[]) => any}
 */
const detach = (method) => Function.prototype.call.bind(method);

const listen = detach(EventTarget.prototype.addEventListener);
const sourceOf = detach(Function.prototype.toString);
const whenSettled = detach(Promise.prototype.then);
const hitTest = detach(Document.prototype.elementFromPoint);
const boxOf = /** @type {(element: Element) => DOMRect} */ (detach(Element.prototype.getBoundingClientRect));

const PROBE = Symbol.for("awgt");

/** @returns {Shared | undefined} */
function sharedByParent() {
  try {
    return parent === window ? undefined : /** @type {any} */ (parent)[PROBE].shared;
  } catch {
    return undefined; // The parent is of another origin.
  }
}

/** @type {Shared} */
const shared = sharedByParent() ?? {
  step: 0,
  running: null,
  pending: new Set(),
  effects: 0,
  fired: [],
  lessons: [],
  leaving: false,
  threw: false,
  missedOpener: false,
  usesWorker: false,
  storedAfterInput: false,
  wake: null,
  listeners: new WeakMap(),
  delegated: new Map(),
};

/**
 * Watches calls of a built-in. A proxy keeps its name, its length and its look of native code.
 * @param {any} owner
 * @param {string} name
 * @param {(native: Function, self: any, parameters: any[]) => unknown} call
 */
function intercept(owner, name, call) {
  owner[name] = new NativeProxy(owner[name], { apply: call });
}

/**
 * FNV-1a.
 * @param {string} text
 */
function hash(text) {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = imul(value ^ text.charCodeAt(index), 0x01000193);
  return value >>> 0;
}

/**
 * `querySelectorAll` for a selector that may not be one.
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {Iterable<Element>}
 */
function matching(root, selector) {
  try {
    return root.querySelectorAll(selector);
  } catch {
    return [];
  }
}
