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
 * How much longer the pending work deserves, in milliseconds. Work that has outrun its patience is
 * dropped, and reported so that it is not waited for again.
 * @param {number[]} ignored keys of work that is known not to matter
 * @param {boolean} bare whether the page shows nothing to use
 */
function timeOwed(ignored, bare) {
  const longestTimer = bare ? BARE_TIMER_MS : shared.step ? TIMER_AFTER_INPUT_MS : TIMER_ON_LOAD_MS;
  let owed = 0;
  for (const work of shared.pending) {
    if (work.kind === "timer" && work.delay > longestTimer) continue;
    if (ignored.indexOf(work.key) >= 0) continue;
    const patience = bare && work.kind !== "load" ? BARE_PATIENCE_MS : PATIENCE_MS[work.kind];
    const left = work.started + patience - now();
    if (left > 0) owed = max(owed, left);
    else if (work.kind !== "timer" && work.kind !== "frame" && work.kind !== "load") {
      shared.lessons.push([work.key, false], [work.key, false]);
      shared.pending.delete(work);
    }
  }
  return owed;
}

/**
 * Waits until no work is owed and a whole frame has passed with no change, then walks the page.
 * `null` if the page is leaving.
 * @param {number[]} ignored
 * @param {boolean} bare
 * @param {number} deadline
 * @returns {Promise<Walk | null>}
 */
async function settle(ignored, bare, deadline) {
  for (let frames = 0; frames < MOST_BUSY_FRAMES; frames++) {
    for (let owed; (owed = min(timeOwed(ignored, bare), deadline - now())) > 0 && !shared.leaving; ) {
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
    const isQuiet = shared.effects === effects && !finishAnimations() && !timeOwed(ignored, bare);
    if (isQuiet && early && !shared.leaving) return early;
    if (isQuiet || now() >= deadline) break;
  }
  return shared.leaving ? null : walkPage();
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
  let walk = await settle(ignored, false, deadline);
  if (walk && !walk.hasControl && timeOwed([], true)) walk = await settle([], true, deadline);

  // An app may start from work that cannot be seen from here. A splash screen shows meanwhile, or nothing.
  loaded ??= now();
  while (walk && shared.step === 0 && document.scripts.length && !shared.threw) {
    const patience = shared.usesWorker && !walk.hasControl ? BARE_PATIENCE_MS : walk.hasContent ? 0 : BLANK_LOAD_MS;
    if (now() >= loaded + patience) break;
    await nextActivity(loaded + patience - now());
    walk = await settle([], true, deadline);
  }

  for (const [key, effects] of shared.fired) shared.lessons.push([key, shared.effects > effects]);
  shared.fired = [];
  return walk;
}
