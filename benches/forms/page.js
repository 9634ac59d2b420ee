// The behaviour of a generated form. It listens on `main`, whose content a reply may replace.

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/**
 * @param {Element | null} part
 * @param {boolean} isShown
 */
function show(part, isShown) {
  if (part instanceof HTMLElement) part.style.display = isShown ? "" : "none";
  if (part instanceof HTMLFieldSetElement) part.disabled = !isShown;
}

main.addEventListener("change", () => {
  const form = /** @type {HTMLFormElement} */ (main.querySelector("form"));
  // In document order, so that closing a sub-form also closes those that depend on it.
  for (const part of form.querySelectorAll("fieldset")) {
    const { when, is } = part.dataset;
    if (when) show(part, new FormData(form).get(when) === is);
  }
});

main.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if ("open" in target.dataset) show(target.nextElementSibling, true);
  const step = target.closest("section");
  if (!step) return;
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = step.querySelectorAll("input, select, textarea");
  const goesOn = "next" in target.dataset && [...fields].every((field) => field.reportValidity());
  if (goesOn || "back" in target.dataset) {
    show(step, false);
    show(goesOn ? step.nextElementSibling : step.previousElementSibling, true);
  }
});

main.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.hasAttribute("data-fetch"))) return;
  event.preventDefault();
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    body.append(name, value instanceof File ? value.name : value);
  }
  main.innerHTML = await (await fetch(location.href, { method: "POST", body })).text();
});
