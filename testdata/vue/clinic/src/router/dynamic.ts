import type { RouteRecordRaw, Router } from "vue-router";

import type { Role } from "@/types";
import { RouteName } from "./names";

/** Sections that exist only for the roles that may use them. */
const roleRoutes: RouteRecordRaw[] = [
  {
    path: "/billing",
    redirect: "/billing/invoices",
    meta: { title: "menu.invoices", roles: ["admin", "reception"] },
    children: [
      { path: "invoices", component: () => import("@/views/billing/InvoiceList.vue") },
      {
        path: "invoices/:number",
        name: RouteName.Invoice,
        component: () => import("@/views/billing/InvoiceDetail.vue"),
      },
      { path: "day-summary", component: () => import("@/views/billing/DaySummary.vue") },
    ],
  },
  {
    path: "/admin",
    redirect: "/admin/staff",
    meta: { title: "menu.admin", roles: ["admin"] },
    children: [
      { path: "staff", component: () => import("@/views/admin/StaffView.vue") },
      { path: "reports", component: () => import("@/views/admin/ReportsView.vue") },
    ],
  },
];

let removers: (() => void)[] | undefined;

/** Returns whether the route table changed. */
export function addRoleRoutes(router: Router, role: Role) {
  if (removers) return false;
  removers = roleRoutes
    .filter((route) => route.meta?.roles?.includes(role))
    .map((route) => router.addRoute(RouteName.Shell, route));
  return true;
}

export function removeRoleRoutes() {
  removers?.forEach((remove) => remove());
  removers = undefined;
}
