// What the driver calls. Every answer is a string of JSON.

/**
 * Without a prototype, so that a `toJSON` which the page gave to all arrays is not called.
 * @template {object} T
 * @param {T} value
 */
function withoutPrototype(value) {
  setPrototypeOf(value, null);
  return value;
}

/** @param {Walk | null} walk */
function report(walk) {
  if (!walk) return "null";
  /** @type {[number[], number[]]} */
  const [idle, mattered] = [[], []];
  for (const [key, didMatter] of shared.lessons) (didMatter ? mattered : idle).push(key);
  shared.lessons = [];
  const { numbers, strings, hiddenLinks } = walk;
  const json = stringify(
    withoutPrototype({
      // A popup's last page may be only a script for its opener, which is as good as a closed one.
      url: shared.missedOpener && !walk.hasContent ? "about:blank" : location.href,
      title: words(`${document.title}`),
      storedAfterInput: shared.storedAfterInput,
      missedOpener: shared.missedOpener,
      numbers: withoutPrototype(numbers),
      strings: withoutPrototype(strings),
      hiddenLinks: withoutPrototype(hiddenLinks),
      idle: withoutPrototype(idle),
      mattered: withoutPrototype(mattered),
    }),
  );
  // Only half of a surrogate pair is written as an escape, and Rust has no such strings.
  return json.includes("\\ud") ? json.replace(/\\\\|\\ud[89a-f]../g, (found) => (found.length === 2 ? found : "\ufffd")) : json;
}

/**
 * Runs `use` on a node of the last snapshot, if the page still shows it.
 * @param {number} index
 * @param {(element: any) => Promise<Point | string | null> | string} use
 */
async function withElement(index, use) {
  const element = /** @type {Element | undefined} */ (walked[index]);
  if (!element?.isConnected) return '"stale"';
  if (!element.checkVisibility() && !hasStandIn(element) && !labelsOf(element)[0]?.checkVisibility()) return '"stale"';
  const result = (await use(element)) ?? "unusable";
  return stringify(typeof result === "string" ? result : withoutPrototype({ at: withoutPrototype(result) }));
}

/** @type {Animation[]} */
let masks = [];

const probe = {
  shared,
  begin: beginStep,
  /** @param {number[]} ignored */
  observe: async (ignored) => report(await settleAndWalk(ignored)),
  /** @param {boolean} wanted */
  showUnrendered: (wanted) => `${(walksUnrendered = wanted)}`,
  look: () => report(walkPage()),
  redraw: async () => {
    await nextFrame();
    await nextFrame();
    return "null";
  },
  router: () => stringify(describeRouter()),
  /** @param {string} address */
  routeTo: (address) => `${routeTo(address)}`,
  /** @param {number} index @param {boolean} hovering */
  aim: (index, hovering) => withElement(index, (element) => aim(element, hovering)),
  /** @param {number} index */
  focus: (index) => withElement(index, (element) => (takeFocus(element) ? "done" : "unusable")),
  /** @param {number} index @param {string} text */
  prepareField: (index, text) => withElement(index, (field) => prepareField(field, text)),
  /** @param {number} index @param {string} label */
  choose: (index, label) => withElement(index, (select) => chooseOption(select, label)),
  /** @param {number} index @param {string} name @param {string} type @param {number[]} bytes */
  upload: (index, name, type, bytes) => withElement(index, (element) => giveFile(element, name, type, bytes)),
  /** @param {number} index */
  scrollToEnd: (index) =>
    withElement(index, (element) => {
      const scroller = element.localName === "html" ? element.ownerDocument.scrollingElement : element;
      scroller?.scrollTo({ top: scroller.scrollHeight, behavior: "instant" });
      return "done";
    }),
  /**
   * Hides these nodes for a screenshot, and shows those hidden before. An animation does that
   * without a change to the DOM that the page could notice.
   * @param {number[]} indexes
   */
  mask(indexes) {
    for (const mask of masks) mask.cancel();
    masks = [];
    for (const index of indexes) {
      const node = walked[index];
      const element = node?.nodeType === 3 ? node.parentElement : /** @type {Element | undefined} */ (node);
      const hidden = { color: "transparent", textShadow: "none", background: "#888" };
      if (element) masks.push(element.animate([hidden, hidden], { duration: 60_000 }));
    }
    return "null";
  },
};

defineProperty(window, PROBE, { value: probe });
watchListeners();
watchActivity();
// A window with a print dialog answers nothing until a person closes it.
intercept(window, "print", () => undefined);

// A page that was meant as a popup is shown in the run's own tab, where it has no opener.
const openerProperty = getOwnPropertyDescriptor(window, "opener");
if (openerProperty) {
  intercept(openerProperty, "get", (native, self, parameters) => {
    const opener = apply(native, self, parameters);
    shared.missedOpener ||= !opener;
    return opener;
  });
  defineProperty(window, "opener", openerProperty);
}
