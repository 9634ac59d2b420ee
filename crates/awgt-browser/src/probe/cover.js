// What lies on top: hit tests through shadow roots and frames, and modal layers.

/**
 * The parent as drawn: a slot, a shadow host, a frame.
 * @param {Element} element
 * @returns {Element | null}
 */
function drawnParent(element) {
  const above = /** @type {any} */ (element.parentNode);
  return element.assignedSlot ?? element.parentElement ?? above?.host ?? above?.defaultView?.frameElement ?? null;
}

/**
 * @param {Element} outer
 * @param {Element | null} inner
 */
function holds(outer, inner) {
  while (inner && inner !== outer) inner = drawnParent(inner);
  return inner === outer;
}

/**
 * Where the content of a frame starts in the viewport around it.
 * @param {Element} frame
 * @returns {Point}
 */
function frameOrigin(frame) {
  const box = boxOf(frame);
  const style = styleOf(frame);
  return {
    x: box.left + frame.clientLeft + +style.paddingLeft.slice(0, -2),
    y: box.top + frame.clientTop + +style.paddingTop.slice(0, -2),
  };
}

/**
 * The innermost element that a click at this point of the viewport would reach.
 * @param {number} x
 * @param {number} y
 * @returns {Element | null}
 */
function elementAt(x, y) {
  /** @type {Element | null} */
  let hit = hitTest(document, x, y);
  while (hit) {
    const content = /** @type {HTMLIFrameElement} */ (hit).contentDocument;
    if (content) {
      const origin = frameOrigin(hit);
      x -= origin.x;
      y -= origin.y;
    }
    const inner = content ? hitTest(content, x, y) : hit.shadowRoot?.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

/**
 * The layer that lies over the whole viewport, if one does: a backdrop, or a modal dialog.
 * @returns {Element | null}
 */
function findCover() {
  // Three places, since a drawer or a banner may lie over its own backdrop at any two.
  for (const [x, y] of [
    [0.5, 0.5],
    [0.02, 0.3],
    [0.96, 0.7],
  ]) {
    for (let layer = elementAt(innerWidth * x, innerHeight * y); layer; layer = drawnParent(layer)) {
      if (layer.ownerDocument !== document || styleOf(layer).position !== "fixed") continue;
      const box = boxOf(layer);
      if (layer.matches(":modal") || (box.width >= innerWidth * 0.95 && box.height >= innerHeight * 0.95)) return layer;
    }
  }
  return null;
}

/**
 * Whether a positioned element is drawn above the cover.
 * @param {Element} element
 * @param {DOMRect} box
 * @param {Element} cover
 */
function liesAbove(element, box, cover) {
  if (element === cover) return true;
  if (holds(element, cover)) return false;
  const x = (max(box.left, 0) + min(box.right, innerWidth)) / 2;
  const y = (max(box.top, 0) + min(box.bottom, innerHeight)) / 2;
  return holds(element, elementAt(x, y));
}
