import ElementPlus from "element-plus";
import { createPinia } from "pinia";
import { createApp } from "vue";
import "element-plus/dist/index.css";

import App from "./App.vue";
import PageTitle from "./components/PageTitle.vue";
import { i18n } from "./i18n";
import router from "./router";
import { installGuards } from "./router/guards";
import "./style.css";

const app = createApp(App);
app.component("PageTitle", PageTitle);
app.use(createPinia());
installGuards(router);
app.use(router).use(i18n).use(ElementPlus).mount("#app");
