// Waiting for the work that a step caused, and for nothing else.

/** The longest timer that is waited for: long enough for a debounce, too short for a toast. */
const TIMER_AFTER_INPUT_MS = 520;
const TIMER_ON_LOAD_MS = 210;
/** How long work may take before it counts as endless. */
const PATIENCE_MS = { timer: 1500, frame: 200, read: 3000, write: 8000, worker: 300, load: 400 };
/** A page with nothing to use is waited for longer, since going on gains nothing. */
const BARE_TIMER_MS = 2000;
const BARE_PATIENCE_MS = 8000;
const BLANK_LOAD_MS = 1000;
const LONGEST_SETTLE_MS = 10_000;
const MOST_BUSY_FRAMES = 8;

/**
 * When the document first settled.
 * @type {number | undefined}
 */
let loaded;

/**
 * Resolves when the page does something, or after the time.
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
function nextActivity(milliseconds) {
  return new NativePromise((resolve) => {
    const wake = () => {
      stopTimer(timer);
      shared.wake = null;
      // In a task of its own, so that the page's promise callbacks have run.
      postTask(resolve);
    };
    const timer = startTimer(wake, milliseconds);
    shared.wake = wake;
  });
}

/**
 * Resolves after the next frame and the observers that it calls. A hidden tab draws none.
 * @returns {Promise<void>}
 */
function nextFrame() {
  return new NativePromise((resolve) => {
    const timer = startTimer(resolve, PATIENCE_MS.frame);
    requestFrame(() => {
      stopTimer(timer);
      postTask(resolve);
    });
  });
}

/** Jumps transitions and animations to their end, whose events then fire as usual. */
function finishAnimations() {
  let finished = false;
  for (const root of walkedRoots.length ? walkedRoots : [document]) {
    for (const animation of root.getAnimations()) {
      const end = animation.effect?.getComputedTiming().endTime;
      // A long one is a countdown, such as a toast's, and its end would remove what is to be seen.
      if (animation.playState !== "running" || !animation.playbackRate || typeof end !== "number" || end > 1500) continue;
      animation.finish();
      finished = true;
    }
  }
  return finished;
}

/**
 * How much longer the pending work deserves, in milliseconds.
 * @param {number[]} ignored keys of work that is known not to matter
 * @param {boolean} bare whether the page shows nothing to use
 */
function timeOwed(ignored, bare) {
  const longestTimer = bare ? BARE_TIMER_MS : shared.step ? TIMER_AFTER_INPUT_MS : TIMER_ON_LOAD_MS;
  let owed = 0;
  for (const work of shared.pending) {
    if ((work.kind === "timer" && work.delay > longestTimer) || ignored.indexOf(work.key) >= 0) continue;
    const patience = bare && work.kind !== "load" ? BARE_PATIENCE_MS : PATIENCE_MS[work.kind];
    owed = max(owed, work.started + patience - now());
  }
  return owed;
}

/** Reports the work that is not worth waiting for again: it changed nothing, or never ended. */
function drawLessons() {
  for (const [key, effects] of shared.fired) shared.lessons.push([key, shared.effects > effects]);
  shared.fired = [];
  for (const { kind, key, started } of shared.pending) {
    const isEndless = (kind === "read" || kind === "write") && now() > started + PATIENCE_MS[kind];
    // Twice, since once is a first warning.
    if (isEndless) shared.lessons.push([key, false], [key, false]);
  }
}

/**
 * Waits until no work is owed and a whole frame has passed with no change, then walks the page.
 * `null` if the page is leaving.
 * @param {number[]} ignored
 * @param {number} deadline
 * @returns {Promise<Walk | null>}
 */
async function settle(ignored, deadline) {
  for (let frames = 0; frames < MOST_BUSY_FRAMES; frames++) {
    for (let owed; (owed = min(timeOwed(ignored, false), deadline - now())) > 0 && !shared.leaving; ) {
      finishAnimations();
      await nextActivity(owed);
    }
    if (shared.leaving) return null;
    const effects = shared.effects;
    finishAnimations();
    const frame = nextFrame();
    // After most input the first frame changes nothing, so the wait for it is used for the walk.
    const early = frames === 0 && shared.step > 0 ? walkPage() : null;
    await frame;
    const isQuiet = shared.effects === effects && !finishAnimations() && !timeOwed(ignored, false);
    if (isQuiet && early && !shared.leaving) return early;
    if (isQuiet || now() >= deadline) break;
  }
  return shared.leaving ? null : walkPage();
}

/**
 * An app may start from work that cannot be seen from here, and show a splash screen or nothing.
 * @param {Walk} walk
 */
function startUpOwed(walk) {
  if (shared.step > 0 || shared.threw || !document.scripts.length) return 0;
  const patience = shared.usesWorker ? BARE_PATIENCE_MS : walk.hasContent ? 0 : BLANK_LOAD_MS;
  return (loaded ?? 0) + patience - now();
}

/** @returns {Promise<void>} */
function parsed() {
  return new NativePromise((resolve) => {
    const timing = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0]);
    if (document.readyState === "complete" || timing?.domContentLoadedEventStart) resolve();
    listen(document, "DOMContentLoaded", () => postTask(resolve));
    // A load that is stopped skips that event.
    listen(document, "readystatechange", () => document.readyState === "complete" && resolve());
  });
}

/**
 * Waits for the page to settle, then walks it. `null` if it is leaving for another document.
 * @param {number[]} ignored
 * @returns {Promise<Walk | null>}
 */
async function settleAndWalk(ignored) {
  shared.leaving = false;
  await parsed();
  for (const work of shared.pending) if (work.kind === "load") work.started = now();
  const deadline = now() + LONGEST_SETTLE_MS;
  let walk = await settle(ignored, deadline);
  loaded ??= now();
  // Going on from a page with nothing to use gains nothing, so any work may yet be what fills it.
  while (walk && !walk.hasControl) {
    const owed = min(max(timeOwed([], true), startUpOwed(walk)), deadline - now());
    if (owed <= 0) break;
    await nextActivity(owed);
    walk = await settle(ignored, deadline);
  }

  drawLessons();
  return walk;
}
