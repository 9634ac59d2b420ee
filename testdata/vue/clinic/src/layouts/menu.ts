import { Calendar, FirstAidKit, House, Money, User } from "@element-plus/icons-vue";
import type { Component } from "vue";

import type { Role } from "@/types";

interface MenuEntry {
  path: string;
  title: string;
  icon?: Component;
  roles?: Role[];
  children?: MenuEntry[];
}

export const MENU: MenuEntry[] = [
  { path: "/dashboard", title: "menu.dashboard", icon: House },
  { path: "/patients", title: "menu.patients", icon: User },
  {
    path: "schedule",
    title: "menu.schedule",
    icon: Calendar,
    children: [
      { path: "/appointments", title: "menu.appointments" },
      { path: "/appointments/book", title: "menu.book" },
    ],
  },
  { path: "/prescriptions", title: "menu.prescriptions", icon: FirstAidKit, roles: ["doctor"] },
  { path: "/billing", title: "menu.invoices", icon: Money, roles: ["admin", "reception"] },
];
