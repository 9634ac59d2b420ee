import { createRouter, createWebHistory, type RouteRecordRaw } from "vue-router";

import AppShell from "@/layouts/AppShell.vue";
import LoginView from "@/views/auth/LoginView.vue";
import appointments from "./modules/appointments";
import { patientRoutes } from "./modules/patients";
import { RouteName } from "./names";

const routes: RouteRecordRaw[] = [
  { path: "/login", name: RouteName.Login, component: LoginView, meta: { public: true } },
  {
    path: "/forgot-password",
    component: () => import("@/views/auth/ForgotPassword.vue"),
    meta: { public: true },
  },
  {
    path: "/",
    name: RouteName.Shell,
    component: AppShell,
    redirect: { name: RouteName.Dashboard },
    children: [
      {
        path: "dashboard",
        name: RouteName.Dashboard,
        component: () => import("@/views/DashboardView.vue"),
      },
      ...patientRoutes,
      appointments,
      {
        path: "prescriptions",
        component: () => import("@/views/PrescriptionsView.vue"),
        meta: { title: "menu.prescriptions", roles: ["doctor"] },
      },
      {
        path: "account",
        component: () => import("@/views/account/AccountLayout.vue"),
        redirect: "/account/profile",
        meta: { title: "account.title" },
        children: [
          { path: "profile", component: () => import("@/views/account/ProfileView.vue") },
          { path: "preferences", component: () => import("@/views/account/PreferencesView.vue") },
        ],
      },
      { path: "search", component: () => import("@/views/SearchView.vue") },
      {
        path: "help",
        alias: "faq",
        component: () => import("@/views/HelpView.vue"),
        meta: { title: "common.help" },
      },
      // Support staff give this address over the phone.
      { path: "diagnostics", component: () => import("@/views/DiagnosticsView.vue") },
      { path: "forbidden", component: () => import("@/views/errors/ForbiddenView.vue") },
    ],
  },
  { path: "/:rest(.*)*", component: () => import("@/views/errors/NotFound.vue") },
];

export default createRouter({ history: createWebHistory(import.meta.env.BASE_URL), routes });
