import { api } from "../api.js";
import { button, facts, h, heading, openDialog, tabs, tiles } from "../ui.js";

/** @typedef {import("../api.js").Supplier} Supplier */

const DAY = 24 * 60 * 60 * 1000;
const longDate = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" }).format;

export async function suppliersPage() {
  const suppliers = await api.suppliers();
  return [
    heading("Suppliers"),
    tiles(
      suppliers.map(({ name, city }) => [name, city]),
      (index) => showSupplier(suppliers[index]),
    ),
  ];
}

/** @param {Supplier} supplier */
function showSupplier(supplier) {
  const about = facts({ City: supplier.city, "Lead time": `${supplier.leadDays} days` });
  openDialog(supplier.name, tabs({ About: () => [about], Deliveries: () => deliveries(supplier) }));
}

/** @param {Supplier} supplier */
function deliveries(supplier) {
  const answer = h("span.muted");
  const estimate = button("Estimate arrival", () => {
    answer.textContent = `Ordered today: ${longDate(Date.now() + supplier.leadDays * DAY)}`;
  });
  return [
    facts({ "Last delivery": longDate(new Date(supplier.lastDelivery)) }),
    h("div.row", {}, estimate, answer),
  ];
}
