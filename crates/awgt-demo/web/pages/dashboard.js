import { api } from "../api.js";
import { card, h, heading, link, money, navigate, table, tiles } from "../ui.js";

export async function dashboardPage() {
  const [items, orders, settings] = await Promise.all([api.items(), api.orders(), api.settings()]);
  const onTheWay = orders.filter((order) => order.status === "placed");
  const value = items.reduce((sum, item) => sum + item.stock * item.price, 0);
  const low = items.filter((item) => item.stock <= settings.lowStock);
  const rows = low.map((item) => [
    link(`/items/${item.id}`, item.name),
    item.supplier,
    `${item.stock} left`,
  ]);
  return [
    heading("Dashboard", h("span.muted", {}, `${settings.warehouse} warehouse`)),
    tiles(
      [
        [`${items.length} items`, "in the catalogue"],
        [`${onTheWay.length} orders`, "on their way"],
        [money(value), "on the shelves"],
      ],
      (index) => navigate(["/items", "/orders", "/reports"][index]),
    ),
    card(h("h2", {}, "Running low"), table(["Item", "Supplier", "Stock"], rows)),
  ];
}
