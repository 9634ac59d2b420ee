// The parts that pages are built from.

import { ApiError } from "./api.js";

/** @typedef {Node | string} Child */

/**
 * Makes an element. Strings become text, never markup.
 * @param {string} selector A tag and its classes, such as `div.card`.
 * @param {Record<string, string | number | boolean | ((event: Event) => unknown)>} props
 *   Attributes, and listeners by the name of their event.
 * @param {...Child} children
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (typeof value === "boolean") element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

export const money = new Intl.NumberFormat("en-GB", { style: "currency", currency: "EUR" }).format;

export const notice = h("p.notice", { role: "status" });

/** @param {string} text */
export function notify(text) {
  notice.textContent = text;
}

/** Shows the page at this path, with fresh data. @param {string} path */
export function navigate(path = location.pathname) {
  if (path !== location.pathname) history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Lets anything but a refused request go on being an error. @param {unknown} error */
export function refusal(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/** @param {string} href @param {string} text */
export const link = (href, text) => h("a", { href }, text);

/** @param {string} text @param {() => unknown} action @param {string} classes */
export function button(text, action, classes = "") {
  const click = () => {
    const result = action();
    if (result instanceof Promise) result.catch((error) => notify(refusal(error).message));
  };
  return h(`button${classes}`, { type: "button", click }, text);
}

/** @param {string} title @param {...Child} actions */
export const heading = (title, ...actions) => h("div.row", {}, h("h1", {}, title), ...actions);

/** @param {...Child} children */
export const card = (...children) => h("section.card", {}, ...children);

/** @param {string[]} columns @param {Child[][]} rows */
export function table(columns, rows) {
  const head = h("tr", {}, ...columns.map((column) => h("th", {}, column)));
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...body));
}

/** @param {Record<string, Child>} entries */
export function facts(entries) {
  const pairs = Object.entries(entries).map(([term, is]) => [h("dt", {}, term), h("dd", {}, is)]);
  return h("dl", {}, ...pairs.flat());
}

/**
 * A grid of plain cards that share one listener.
 * @param {[title: string, detail: string][]} entries @param {(index: number) => void} open
 */
export function tiles(entries, open) {
  const cards = entries.map(([title, detail]) =>
    h("div.card.tile", {}, h("strong", {}, title), h("span.muted", {}, detail)),
  );
  /** @param {Event} event */
  const click = (event) => {
    const index = cards.findIndex((tile) => event.composedPath().includes(tile));
    if (index >= 0) open(index);
  };
  return h("div.grid", { click }, ...cards);
}

/** @param {Record<string, () => Child[] | Promise<Child[]>>} panels By the name of their tab. */
export function tabs(panels) {
  const panel = h("div", { role: "tabpanel" });
  const list = Object.entries(panels).map(([name, draw]) => {
    const tab = h("button", { role: "tab", type: "button", click: select }, name);
    async function select() {
      for (const other of list) other.ariaSelected = String(other === tab);
      const children = await Promise.resolve(draw()).catch((error) => [
        h("p.error", {}, refusal(error).message),
      ]);
      if (tab.ariaSelected === "true") panel.replaceChildren(...children);
    }
    return tab;
  });
  list[0].click();
  return h("div", {}, h("div", { role: "tablist" }, ...list), panel);
}

/** @param {string} title @param {...Child} children */
export function openDialog(title, ...children) {
  const dialog = document.createElement("dialog");
  const close = button("Close", () => dialog.close(), ".quiet");
  dialog.ariaLabel = title;
  dialog.append(h("div.row", {}, h("h2.grow", {}, title), close), ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  control.toggleAttribute("required", true);
  return h("div", {}, h("label", {}, label, control), h("p.error"));
}

/**
 * @param {string} name @param {string[]} options
 * @param {string} [chosen] Without it, the user has to choose.
 */
export function select(name, options, chosen) {
  const prompt = chosen ? [] : [h("option", { value: "" }, "Choose…")];
  const list = options.map((option) => h("option", { selected: option === chosen }, option));
  return h("select", { name }, ...prompt, ...list);
}

/**
 * A form that shows the server's objections beside their fields.
 * @param {HTMLElement[]} fields @param {string} submitText
 * @param {(values: import("./api.js").Values) => unknown} save @param {...Child} otherActions
 */
export function form(fields, submitText, save, ...otherActions) {
  const element = document.createElement("form");
  const actions = h("div.row", {}, h("button.primary", {}, submitText), ...otherActions);
  element.append(...fields, actions);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    const entries = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
    try {
      await save(Object.fromEntries(entries));
      showProblems(fields, {});
    } catch (error) {
      const refused = refusal(error);
      showProblems(fields, refused.fields);
      notify(refused.message);
    }
  });
  return element;
}

/** @param {HTMLElement[]} fields @param {import("./api.js").Values} problems */
function showProblems(fields, problems) {
  for (const wrapper of fields) {
    const control = wrapper.querySelector("[name]");
    const problem = problems[control?.getAttribute("name") ?? ""] ?? "";
    control?.setAttribute("aria-invalid", String(problem !== ""));
    wrapper.querySelector(".error")?.replaceChildren(problem);
  }
}

/**
 * Adds up the amounts that have the same name, and puts the largest first.
 * @param {[name: string, amount: number][]} amounts
 */
export function totals(amounts) {
  /** @type {Map<string, number>} */
  const sums = new Map();
  for (const [name, amount] of amounts) sums.set(name, (sums.get(name) ?? 0) + amount);
  return [...sums].sort((a, b) => b[1] - a[1]);
}
