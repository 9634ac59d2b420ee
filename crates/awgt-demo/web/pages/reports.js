import { api } from "../api.js";
import { card, h, heading, money, table, tabs, totals } from "../ui.js";

/** @type {Record<string, string[] | undefined>} */
const PALETTES = { ocean: ["#0b7a6e", "#2a9d9f", "#4fb3cf", "#8ccbe8"] };

export async function reportsPage() {
  const items = await api.items();
  const rows = totals(items.map((item) => [item.category, item.stock * item.price]));
  const value = chart(rows, "ocean");
  return [heading("Reports"), card(tabs({ "Stock value": () => value, Forecast: forecastPanel }))];
}

async function forecastPanel() {
  const forecast = (await api.forecast()).toSorted((a, b) => a.weeks - b.weeks);
  return [table(["Item", "Weeks left"], forecast.map(({ name, weeks }) => [name, String(weeks)]))];
}

/** @param {[name: string, amount: number][]} rows @param {string} paletteName */
function chart(rows, paletteName) {
  const palette = PALETTES[paletteName];
  if (!palette) console.error(`Chart has no palette named ${paletteName}`);
  const largest = Math.max(1, ...rows.map(([, amount]) => amount));
  return rows.map(([name, amount], index) => {
    const colour = palette?.[index % palette.length] ?? "silver";
    const bar = h("i", { style: `width: ${(100 * amount) / largest}%; background: ${colour}` });
    return h("div.bar", {}, h("span", {}, name), bar, h("span", {}, money(amount)));
  });
}
