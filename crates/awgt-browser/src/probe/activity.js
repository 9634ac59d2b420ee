// What the page is still doing, and which step caused it.
//
// Work inherits the step of the callback that started it. So a poll or a spinner that was running
// before a step stays with its old step however often it renews itself, and is not waited for.

const BACKGROUND = -1;
const LONGEST_CHAIN = 64;
const SLOW_POLL_MS = 500;
const POLLING_ADDRESS = /poll\b|polling|socket\.io|sockjs|signalr|message-bus/i;

/**
 * Whether work renews itself: its key is among those that led to it, more than `allowed` times.
 * @param {number} key
 * @param {number} allowed
 */
function repeats(key, allowed) {
  let times = 0;
  let length = 0;
  for (let work = shared.running; work; work = work.parent) {
    if (++length > LONGEST_CHAIN || (work.key === key && ++times > allowed)) return true;
  }
  return false;
}

/**
 * @param {Work["kind"]} kind
 * @param {number} key
 * @param {number} repeatsAllowed
 * @param {number} delay
 * @returns {Work}
 */
function beginWork(kind, key, repeatsAllowed, delay = 0) {
  const cause = shared.running;
  const current = isCurrent() && !repeats(key, repeatsAllowed);
  const work = {
    kind,
    key,
    step: current ? shared.step : BACKGROUND,
    parent: current ? cause : null,
    started: now(),
    delay: delay + (cause?.delay ?? 0),
  };
  if (current) shared.pending.add(work);
  return work;
}

/** Whether what runs now was caused by this step. */
function isCurrent() {
  return !shared.running || shared.running.step === shared.step;
}

function noteEffect() {
  if (!isCurrent()) return;
  shared.effects++;
  shared.wake?.();
}

/** @param {Work | undefined} work */
function dropWork(work) {
  if (work && shared.pending.delete(work)) shared.wake?.();
}

/**
 * Makes `work` the cause of what runs from now to the end of the task, promise callbacks included.
 * @param {Work} work
 */
function resume(work) {
  if (!shared.running) postTask(forgetCause, { priority: "user-blocking" });
  shared.running = work;
  dropWork(work);
}

function forgetCause() {
  shared.running = null;
}

/** @returns {Work} */
function backgroundWork() {
  return { kind: "timer", key: 0, step: BACKGROUND, parent: null, started: 0, delay: 0 };
}

/** Starts a step. What was pending is no longer waited for. */
function beginStep() {
  shared.step++;
  shared.running = null;
  shared.pending.clear();
}

/**
 * Watches a function that takes a callback and gives a handle, and the one that cancels it.
 * @param {string} schedule
 * @param {string} cancel
 * @param {(source: string, delay: number) => Work} begin
 */
function watchScheduler(schedule, cancel, begin) {
  /** @type {Map<unknown, Work>} */
  const scheduled = new NativeMap();
  intercept(window, schedule, (native, self, parameters) => {
    const callback = parameters[0];
    if (typeof callback !== "function") return apply(native, self, parameters);
    const work = begin(sourceOf(callback).slice(0, 160), typeof parameters[1] === "number" ? parameters[1] || 0 : 0);
    /** @this {unknown} @param {unknown[]} given */
    parameters[0] = function (...given) {
      scheduled.delete(handle);
      if (work.kind === "timer" && parameters[1] && shared.pending.has(work)) shared.fired.push([work.key, shared.effects]);
      resume(work);
      return apply(callback, this, given);
    };
    const handle = apply(native, self, parameters);
    if (work.step !== BACKGROUND) scheduled.set(handle, work);
    return handle;
  });
  intercept(window, cancel, (native, self, parameters) => {
    dropWork(scheduled.get(parameters[0]));
    scheduled.delete(parameters[0]);
    return apply(native, self, parameters);
  });
}

/**
 * @param {unknown} method
 * @param {unknown} address
 * @param {unknown} body
 */
function beginRequest(method, address, body) {
  const described = `${method} ${address} ${typeof body === "string" ? body.slice(0, 200) : ""}`;
  if (POLLING_ADDRESS.test(`${address}`)) return backgroundWork();
  const key = hash(described.replace(/\d+/g, ""));
  // A slow request that is sent again as soon as it ends is a long poll.
  for (let work = shared.running; work; work = work.parent) {
    if (work.key !== key || now() - work.started < SLOW_POLL_MS) continue;
    shared.lessons.push([key, false]);
    return backgroundWork();
  }
  noteEffect();
  return beginWork(/^get$/i.test(`${method}`) ? "read" : "write", key, 1);
}

/**
 * The page gets a promise of its own, so that a rejection is still unhandled if it ignores it.
 * @param {Promise<unknown>} promise
 * @param {Work} work
 */
function resumeAfter(promise, work) {
  return whenSettled(
    promise,
    (/** @type {unknown} */ value) => {
      resume(work);
      return value;
    },
    (/** @type {unknown} */ error) => {
      resume(work);
      throw error;
    },
  );
}

function watchRequests() {
  intercept(window, "fetch", (native, self, parameters) => {
    const [resource, options] = parameters;
    const work = beginRequest(options?.method ?? resource?.method ?? "GET", resource?.url ?? resource, options?.body);
    return resumeAfter(apply(native, self, parameters), work);
  });
  for (const reader of ["json", "text", "blob", "arrayBuffer"]) {
    intercept(Response.prototype, reader, (native, self, parameters) => {
      const promise = apply(native, self, parameters);
      return resumeAfter(promise, beginWork("read", hash(`body ${self?.url}`), LONGEST_CHAIN));
    });
  }

  /** @type {WeakMap<XMLHttpRequest, { method: unknown, address: unknown, work?: Work }>} */
  const opened = new WeakMap();
  intercept(XMLHttpRequest.prototype, "open", (native, self, parameters) => {
    const result = apply(native, self, parameters);
    if (!opened.has(self)) {
      // In the capture phase, to run before the page's own handlers.
      const ended = () => {
        const work = opened.get(self)?.work;
        if (work && self.readyState === 4) resume(work);
      };
      listen(self, "readystatechange", ended, true);
    }
    dropWork(opened.get(self)?.work);
    opened.set(self, { method: parameters[0], address: parameters[1] });
    return result;
  });
  intercept(XMLHttpRequest.prototype, "send", (native, self, parameters) => {
    const request = opened.get(self);
    if (request) request.work ??= beginRequest(request.method, request.address, parameters[0]);
    return apply(native, self, parameters);
  });
}

/**
 * Watches a method whose result announces its end by an event.
 * @param {object} prototype
 * @param {string} method
 * @param {string[]} endings
 */
function watchUntilEvent(prototype, method, endings) {
  intercept(prototype, method, (native, self, parameters) => {
    const result = apply(native, self, parameters);
    shared.storedAfterInput ||= shared.step > 0 && result.mode === "readwrite";
    const work = beginWork("read", hash(method), LONGEST_CHAIN);
    for (const ending of endings) listen(result, ending, () => resume(work));
    return result;
  });
}

/** A message to a worker is taken for a request, which its next message answers. */
function watchWorkers() {
  intercept(Worker.prototype, "postMessage", (native, self, parameters) => {
    const result = apply(native, self, parameters);
    const work = beginWork("worker", hash("worker"), LONGEST_CHAIN);
    shared.usesWorker = true;
    listen(self, "message", () => resume(work), { once: true, capture: true });
    return result;
  });
}

const mutations = new MutationObserver(noteEffect);

/** @param {Node} root */
function watchMutations(root) {
  mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

function watchActivity() {
  // Promise libraries, jQuery's among them, take a timer with no delay for each link of a chain.
  watchScheduler("setTimeout", "clearTimeout", (source, delay) =>
    beginWork("timer", hash(`${delay} ${source}`), delay ? (delay < 20 ? 3 : 0) : LONGEST_CHAIN, delay),
  );
  watchScheduler("requestAnimationFrame", "cancelAnimationFrame", (source) => beginWork("frame", hash(source), 2));
  watchScheduler("setInterval", "clearInterval", backgroundWork);
  watchRequests();
  watchWorkers();
  watchUntilEvent(IDBFactory.prototype, "open", ["success", "error", "blocked"]);
  watchUntilEvent(IDBDatabase.prototype, "transaction", ["complete", "abort"]);

  // What a server pushes belongs to no step.
  for (const name of ["WebSocket", "EventSource"]) {
    const owner = /** @type {any} */ (window);
    const { construct } = Reflect;
    owner[name] = new NativeProxy(owner[name], {
      construct(native, parameters, derived) {
        const stream = construct(native, parameters, derived);
        listen(stream, "message", () => resume(backgroundWork()), true);
        return stream;
      },
    });
  }

  // Input may be handled between a background task and the task that forgets it.
  for (const type of ["pointerover", "pointerdown", "pointerup", "keydown", "beforeinput"]) {
    listen(window, type, (/** @type {Event} */ event) => event.isTrusted && forgetCause(), true);
  }
  for (const type of ["error", "unhandledrejection"]) {
    listen(window, type, () => {
      shared.threw = true;
      noteEffect();
    });
  }
  // Not before: every node that the parser adds would be a record.
  listen(window, "DOMContentLoaded", () => watchMutations(document), true);

  if (window !== top) return;
  const loading = beginWork("load", hash(`load ${location.pathname}`), 0);
  listen(window, "load", () => dropWork(loading));
  listen(/** @type {any} */ (window).navigation, "navigate", (/** @type {any} */ event) => {
    shared.leaving = !event.destination.sameDocument;
    shared.wake?.();
  });
}
