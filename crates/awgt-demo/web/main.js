// The router, and the frame around each page.

import { dashboardPage } from "./pages/dashboard.js";
import { countingPage, helpPage, returnsPage } from "./pages/help.js";
import { itemPage, itemsPage } from "./pages/items.js";
import { newOrderPage, orderPage, ordersPage, printPage } from "./pages/orders.js";
import { reportsPage } from "./pages/reports.js";
import { settingsPage } from "./pages/settings.js";
import { suppliersPage } from "./pages/suppliers.js";
import { h, heading, link, navigate, notice, notify, refusal } from "./ui.js";

/** @typedef {Node[] | HTMLElement} View A list goes inside the frame; an element stands alone. */

/** @type {Record<string, (id: number) => View | Promise<View>>} */
const ROUTES = {
  "/": dashboardPage,
  "/items": itemsPage,
  "/items/:id": itemPage,
  "/orders": ordersPage,
  "/orders/new": newOrderPage,
  "/orders/:id": orderPage,
  "/orders/:id/print": printPage,
  "/suppliers": suppliersPage,
  "/reports": reportsPage,
  "/settings": settingsPage,
  "/help": helpPage,
  "/help/counting-stock": countingPage,
  "/help/returns-policy": returnsPage,
};

const SECTIONS = {
  "/": "Dashboard",
  "/items": "Items",
  "/orders": "Orders",
  "/suppliers": "Suppliers",
  "/reports": "Reports",
  "/settings": "Settings",
  "/help": "Help",
};

/** @param {string} path */
function route(path) {
  const page = ROUTES[path.replace(/\d+/, ":id")];
  return page ? () => page(Number(path.match(/\d+/)?.[0])) : null;
}

/** @param {string} message */
function unavailable(message) {
  return [heading("Nothing here"), h("p", {}, `${message} `, link("/", "Go to the dashboard"))];
}

/** @param {Node[]} content */
function frame(content) {
  const section = `/${location.pathname.split("/")[1]}`;
  const links = Object.entries(SECTIONS).map(([href, name]) =>
    h("a", href === section ? { href, "aria-current": "page" } : { href }, name),
  );
  const logo = h("img", { src: "/assets/logo.svg", alt: "", width: 28, height: 28 });
  const sidebar = h(
    "aside.sidebar",
    {},
    h("div.brand", {}, logo, "Stockroom"),
    h("nav", {}, ...links),
    h("form", { method: "post", action: "/logout" }, h("button", {}, "Sign out")),
  );
  return h("div.layout", {}, sidebar, h("main.content", {}, ...content), notice);
}

let latestRender = 0;

async function render() {
  const thisRender = ++latestRender;
  const page = route(location.pathname) ?? (() => unavailable("There is no such page."));
  const view = await Promise.resolve(page()).catch((error) => unavailable(refusal(error).message));
  if (thisRender !== latestRender) return;
  notify("");
  document.body.replaceChildren(Array.isArray(view) ? frame(view) : view);
  document.title = `${document.querySelector("h1")?.textContent} · Stockroom`;
  scrollTo(0, 0);
}

document.addEventListener("click", (event) => {
  const anchor = event.target instanceof Element ? event.target.closest("a") : null;
  if (!anchor || event.ctrlKey || event.metaKey || !route(anchor.pathname)) return;
  event.preventDefault();
  navigate(anchor.pathname);
});
addEventListener("popstate", render);
render();
