import { api } from "../api.js";
import {
  button, card, facts, field, form, h, heading, link, money, navigate, openDialog, select, table,
  tabs,
} from "../ui.js";

/** @typedef {import("../api.js").Item} Item */

const CATEGORIES = ["Electrical", "Packaging", "Safety", "Tools"];

/** @type {Record<string, (a: Item, b: Item) => number>} */
const ORDERINGS = {
  name: (a, b) => a.name.localeCompare(b.name),
  price: (a, b) => a.price - b.price,
};

export async function itemsPage() {
  const items = await api.items();
  let matches = items;
  const summary = h("span.muted.grow", {}, `${items.length} items`);
  const list = card(itemTable(items));
  const query = document.createElement("input");
  Object.assign(query, { type: "search", name: "q", placeholder: "Search items" });
  query.ariaLabel = query.placeholder;

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const wanted = query.value.trim().toLowerCase();
    matches = items.filter((item) => item.name.toLowerCase().includes(wanted));
    summary.textContent = matches.length > 0 ? `Best match: ${matches[0].name}` : "No match";
    list.replaceChildren(itemTable(matches));
  }

  const search = h("form.row", { role: "search", submit }, query, h("button", {}, "Search"));
  const sorts = Object.entries(ORDERINGS).map(([key, compare]) =>
    button(`Sort by ${key}`, () => list.replaceChildren(itemTable(matches.toSorted(compare)))),
  );
  return [
    heading("Items", button("New item", () => editItem(null), ".primary")),
    h("div.row", {}, search, summary, ...sorts),
    list,
  ];
}

/** @param {Item[]} items */
function itemTable(items) {
  const rows = items.map((item) => [
    link(`/items/${item.id}`, item.name),
    h("span.badge", {}, item.category),
    item.supplier,
    String(item.stock),
    money(item.price),
    h(
      "div.row",
      {},
      button("Edit", () => editItem(item), ".quiet"),
      button("Delete", () => deleteItem(item), ".quiet.danger"),
    ),
  ]);
  return table(["Item", "Category", "Supplier", "Stock", "Price", "Actions"], rows);
}

/** @param {Item | null} item `null` for a new one. */
async function editItem(item) {
  const suppliers = (await api.suppliers()).map((supplier) => supplier.name);
  const price = { name: "price", type: "number", min: 0, max: 99999, step: 0.01 };
  const fields = [
    field("Name", h("input", { name: "name", maxlength: 60, value: item?.name ?? "" })),
    field("Category", select("category", CATEGORIES, item?.category)),
    field("Supplier", select("supplier", suppliers, item?.supplier)),
    field("Price", h("input", { ...price, value: item?.price ?? "" })),
  ];
  const editor = form(fields, "Save item", async (values) => {
    const saved = await (item ? api.updateItem(item.id, values) : api.createItem(values));
    navigate(`/items/${saved.id}`);
  });
  // The server words the messages, and the form shows each beside its field.
  editor.noValidate = true;
  openDialog(item ? "Edit item" : "New item", editor);
}

/** @param {Item} item */
async function deleteItem(item) {
  if (!confirm(`Delete ${item.name}?`)) return;
  await api.deleteItem(item.id);
  navigate("/items");
}

/** @param {number} id */
export async function itemPage(id) {
  const item = await api.item(id);
  const details = facts({
    Category: h("span.badge", {}, item.category),
    Supplier: item.supplier,
    "In stock": String(item.stock),
    "Used each week": String(item.weeklyUse),
    Price: money(item.price),
  });
  return [
    heading(item.name, button("Count stock", () => countStock(item), ".primary")),
    ...(item.stockBeforeCount === null ? [] : [countBanner(item)]),
    card(tabs({ Overview: () => [details], Notes: () => notesPanel(item) })),
  ];
}

/** @param {Item} item */
function countStock(item) {
  const quantity = h("input", { name: "quantity", type: "number", min: 0, max: 99999 });
  const counter = form([field("Quantity on the shelf", quantity)], "Save count", async (values) => {
    await api.count(item.id, values);
    navigate();
  });
  openDialog("Count stock", counter);
}

/** @param {Item} item */
function countBanner(item) {
  const text = `The last count changed the stock from ${item.stockBeforeCount} to ${item.stock}.`;
  const undo = button("Undo count", async () => {
    await api.undoCount(item.id);
    navigate();
  });
  return h("div.row.banner", {}, h("span.grow", {}, text), undo);
}

/** @param {Item} item */
function notesPanel(item) {
  const lines = () =>
    item.notes.map((note) => h("p", {}, h("strong", {}, `${note.author}: `), note.text));
  const list = h("div", {}, ...lines());
  const text = h("textarea", { name: "text", maxlength: 200 });
  const writer = form([field("Note", text)], "Add note", async (values) => {
    item.notes = (await api.addNote(item.id, values)).notes;
    list.replaceChildren(...lines());
    writer.reset();
  });
  return [list, writer];
}
