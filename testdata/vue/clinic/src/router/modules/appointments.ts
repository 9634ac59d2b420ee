import type { RouteRecordRaw } from "vue-router";

import { RouteName } from "../names";

export default {
  path: "appointments",
  children: [
    {
      path: "",
      component: () => import("@/views/appointments/AppointmentList.vue"),
      meta: { title: "menu.appointments" },
    },
    {
      path: "book",
      component: () => import("@/views/appointments/BookingWizard.vue"),
      meta: { title: "menu.book" },
    },
    {
      path: ":id/confirmation",
      name: RouteName.Confirmation,
      component: () => import("@/views/appointments/BookingConfirmation.vue"),
    },
  ],
} satisfies RouteRecordRaw;
