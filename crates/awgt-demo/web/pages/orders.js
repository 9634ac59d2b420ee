import { api } from "../api.js";
import {
  button, card, facts, field, form, h, heading, link, money, navigate, openDialog, select, table,
  totals,
} from "../ui.js";

/** @typedef {import("../api.js").Order} Order */

const STEPS = ["Supplier", "Goods", "Review"];

export async function ordersPage() {
  const orders = await api.orders();
  const rows = orders.toReversed().map((order) => [
    link(`/orders/${order.id}`, `PO-${order.id}`),
    order.supplier,
    `${order.quantity} × ${order.item}`,
    money(order.total),
    badge(order),
  ]);
  const summaries = h(
    "div.menu-items",
    {},
    button("Orders by status", () => showStatuses(orders)),
    button("Spend by supplier", showSpend),
  );
  return [
    heading(
      "Orders",
      h("div.menu", { tabindex: 0 }, "Summaries ▾", summaries),
      button("New order", () => navigate("/orders/new"), ".primary"),
    ),
    card(table(["Order", "Supplier", "Goods", "Total", "Status"], rows)),
  ];
}

/** @param {Order[]} orders */
function showStatuses(orders) {
  const counts = totals(orders.map((order) => [order.status, 1]));
  const rows = counts.map(([status, count]) => [status, String(count)]);
  openDialog("Orders by status", table(["Status", "Orders"], rows));
}

async function showSpend() {
  const all = await api.orders();
  const spend = totals([...all].map((order) => [order.supplier, order.total]));
  const rows = spend.map(([supplier, total]) => [supplier, money(total)]);
  openDialog("Spend by supplier", table(["Supplier", "Spend"], rows));
}

/** @param {Order} order */
const badge = (order) => h("span.badge", { "data-status": order.status }, order.status);

/** @param {Order} order */
function orderFacts(order) {
  return facts({
    Supplier: order.supplier,
    Item: order.item,
    Quantity: String(order.quantity),
    Total: money(order.total),
    Status: badge(order),
  });
}

/** @param {number} id */
export async function orderPage(id) {
  const order = await api.order(id);
  /** @param {string} text @param {Order["status"]} status */
  const advance = (text, status) =>
    button(text, () => api.setStatus(id, status).then(() => navigate()), ".primary");
  const actions = {
    draft: [advance("Send to supplier", "placed")],
    placed: [advance("Mark as received", "received")],
    received: [],
  };
  return [
    heading(`Order PO-${id}`, ...actions[order.status]),
    card(orderFacts(order), link(`/orders/${id}/print`, "Printable version")),
  ];
}

/** @param {number} id */
export async function printPage(id) {
  const title = heading(`Purchase order PO-${id}`, link(`/orders/${id}`, "Back to the order"));
  return h("main.sheet", {}, title, orderFacts(await api.order(id)));
}

export async function newOrderPage() {
  const [suppliers, items] = await Promise.all([api.suppliers(), api.items()]);
  /** @type {import("../api.js").Values} */
  const answers = {};
  const wizard = card();

  async function placeOrder() {
    const { id } = await api.createOrder(answers);
    await api.setStatus(id, "placed");
    navigate(`/orders/${id}`);
  }

  async function saveDraft() {
    const draft = await api.createOrder(answers);
    navigate(`/orders/${draft.id}`);
  }

  /** @param {number} step */
  function stepBody(step) {
    const back = button("Back", () => show(step - 1));
    /** @param {import("../api.js").Values} values */
    const next = (values) => {
      Object.assign(answers, values);
      show(step + 1);
    };
    if (step === 0) {
      const names = suppliers.map((supplier) => supplier.name);
      return [form([field("Supplier", select("supplier", names, answers.supplier))], "Next", next)];
    }
    if (step === 1) {
      const names = items.map((item) => item.name);
      const quantity = { name: "quantity", type: "number", min: 1, max: 9999 };
      const fields = [
        field("Item", select("item", names, answers.item ?? names[0])),
        field("Quantity", h("input", { ...quantity, value: answers.quantity ?? "" })),
      ];
      return [form(fields, "Next", next, back)];
    }
    const place = button("Place order", placeOrder, ".primary");
    return [
      facts({ Supplier: answers.supplier, Item: answers.item, Quantity: answers.quantity }),
      h("div.row", {}, place, button("Save as draft", saveDraft), back),
    ];
  }

  /** @param {number} step */
  function show(step) {
    const trail = h("ol.steps", {}, ...STEPS.map((name) => h("li", {}, name)));
    trail.children[step].ariaCurrent = "step";
    wizard.replaceChildren(trail, h("h2", {}, STEPS[step]), ...stepBody(step));
  }

  show(0);
  return [heading("New order"), wizard];
}
