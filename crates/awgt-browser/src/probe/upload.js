// Handing a file to the page. The browser's file dialog could only offer files on its own disk.

/**
 * The file input that an element is, labels or holds, or that lies hidden beside it.
 * @param {any} element
 * @returns {HTMLInputElement | null}
 */
function fileInputOf(element) {
  const own = element.control ?? element;
  if (own.localName === "input" && own.type === "file") return own;
  for (let holder = element, steps = 0; holder && steps < 3; holder = holder.parentElement, steps++) {
    const inputs = holder.querySelectorAll("input[type=file]");
    if (inputs.length === 1 && (holder === element || !inputs[0].checkVisibility())) return inputs[0];
    if (holder.localName === "form") break;
  }
  return null;
}

/**
 * Puts a file into the element's input, or drops it on the element if it has none.
 * @param {Element} element
 * @param {string} name
 * @param {string} type
 * @param {number[]} bytes
 * @returns {"done" | "unusable"}
 */
function giveFile(element, name, type, bytes) {
  // A frame's scripts test for their own `File`.
  const view = element.ownerDocument.defaultView ?? window;
  const dataTransfer = new view.DataTransfer();
  dataTransfer.items.add(new view.File([new Uint8Array(bytes)], name, { type }));

  const input = fileInputOf(element);
  if (input) {
    if (input.matches(":disabled")) return "unusable";
    input.files = dataTransfer.files;
    announceChange(input);
    return "done";
  }
  /** @param {string} kind */
  const isTaken = (kind) => !element.dispatchEvent(new view.DragEvent(kind, { dataTransfer, bubbles: true, cancelable: true, composed: true }));
  isTaken("dragenter");
  // As in a real drag, only an element that cancels this event gets the drop.
  const accepts = isTaken("dragover");
  isTaken(accepts ? "drop" : "dragleave");
  return accepts ? "done" : "unusable";
}
