import { api } from "../api.js";
import { card, field, form, h, heading, notify } from "../ui.js";

/** @type {Record<string, string | undefined>} */
const MESSAGES = {
  "settings.title": "Settings",
  "settings.save": "Save settings",
  "settings.saved": "Your settings have been saved.",
};

/** @param {string} key */
function translate(key) {
  if (!MESSAGES[key]) console.error(`Missing translation for ${key}`);
  return MESSAGES[key] ?? key;
}

export async function settingsPage() {
  const { warehouse, lowStock } = await api.settings();
  const threshold = { name: "lowStock", type: "number", min: 0, max: 999, value: lowStock };
  const fields = [
    field("Warehouse name", h("input", { name: "warehouse", maxlength: 60, value: warehouse })),
    field("Low stock level", h("input", threshold)),
  ];
  const editor = form(fields, translate("settings.save"), async (values) => {
    await api.saveSettings(values);
    notify(translate("settings.saved"));
  });
  return [heading(translate("settings.title")), card(editor)];
}
