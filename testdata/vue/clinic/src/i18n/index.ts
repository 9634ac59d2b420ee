import { createI18n } from "vue-i18n";

import { load } from "@/utils/storage";
import de from "./de.json";
import en from "./en.json";

export const i18n = createI18n({
  legacy: false,
  locale: load("locale", "en"),
  fallbackLocale: "en",
  fallbackWarn: false,
  missingWarn: false,
  messages: { en, de },
});
