import { card, h, heading, link } from "../ui.js";

export function helpPage() {
  const guides = [
    link("/help/counting-stock", "Counting stock"),
    link("/help/returns-policy", "Returns policy"),
  ];
  return [
    heading("Help"),
    card(h("h2", {}, "Guides"), h("ul", {}, ...guides.map((guide) => h("li", {}, guide)))),
    card(
      h("h2", {}, "Where things are"),
      h("img", { src: "/assets/floor-plan.svg", alt: "Floor plan", width: 520, height: 180 }),
    ),
  ];
}

export const countingPage = () =>
  article("Counting stock", "Count one shelf at a time, and enter the total on the item's page.");

export const returnsPage = () =>
  article("Returns policy", "Unopened goods can go back to their supplier within thirty days.");

/** @param {string} title @param {string} text */
function article(title, text) {
  return [heading(title), card(h("p", {}, text), link("/help", "All guides"))];
}
