// The server's API.

/**
 * @typedef {{ id: number, name: string, category: string, supplier: string, stock: number,
 *   price: number, weeklyUse: number, stockBeforeCount: number | null,
 *   notes: { author: string, text: string }[] }} Item
 * @typedef {{ id: number, supplier: string, item: string, quantity: number, total: number,
 *   status: "draft" | "placed" | "received" }} Order
 * @typedef {{ name: string, city: string, leadDays: number, lastDelivery: string }} Supplier
 * @typedef {{ warehouse: string, lowStock: number }} Settings
 * @typedef {Record<string, string>} Values A form's fields by name.
 */

/** A request that did not succeed, which the page tells the user about. */
export class ApiError extends Error {
  /** @param {string} message @param {Values} fields What is wrong with each field. */
  constructor(message, fields = {}) {
    super(message);
    this.fields = fields;
  }
}

/** @param {string} method @param {string} path @param {Values} [values] */
async function request(method, path, values) {
  let response, body;
  try {
    const headers = { "content-type": "application/json" };
    const content = values && { headers, body: JSON.stringify(values) };
    response = await fetch(`/api${path}`, { method, ...content });
    body = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError("The server did not answer.");
  }
  if (response.ok) return body;
  if (response.status === 401) location.assign("/login");
  throw new ApiError(response.status >= 500 ? "Something went wrong." : body.error, body.fields);
}

export const api = {
  /** @type {() => Promise<Item[]>} */
  items: () => request("GET", "/items"),
  /** @type {(id: number) => Promise<Item>} */
  item: (id) => request("GET", `/items/${id}`),
  /** @type {(values: Values) => Promise<Item>} */
  createItem: (values) => request("POST", "/items", values),
  /** @type {(id: number, values: Values) => Promise<Item>} */
  updateItem: (id, values) => request("PUT", `/items/${id}`, values),
  /** @type {(id: number) => Promise<void>} */
  deleteItem: (id) => request("DELETE", `/items/${id}`),
  /** @type {(id: number, values: Values) => Promise<Item>} */
  count: (id, values) => request("POST", `/items/${id}/count`, values),
  /** @type {(id: number) => Promise<void>} */
  undoCount: (id) => request("DELETE", `/items/${id}/count`),
  /** @type {(id: number, values: Values) => Promise<Item>} */
  addNote: (id, values) => request("POST", `/items/${id}/notes`, values),
  /** @type {() => Promise<{ name: string, weeks: number }[]>} */
  forecast: () => request("GET", "/forecast"),
  /** @type {() => Promise<Order[]>} */
  orders: () => request("GET", "/orders"),
  /** @type {(id: number) => Promise<Order>} */
  order: (id) => request("GET", `/orders/${id}`),
  /** @type {(values: Values) => Promise<Order>} */
  createOrder: (values) => request("POST", "/orders", values),
  /** @type {(id: number, status: Order["status"]) => Promise<Order>} */
  setStatus: (id, status) => request("PUT", `/orders/${id}`, { status }),
  /** @type {() => Promise<Supplier[]>} */
  suppliers: () => request("GET", "/suppliers"),
  /** @type {() => Promise<Settings>} */
  settings: () => request("GET", "/settings"),
  /** @type {(values: Values) => Promise<Settings>} */
  saveSettings: (values) => request("PUT", "/settings", values),
};
