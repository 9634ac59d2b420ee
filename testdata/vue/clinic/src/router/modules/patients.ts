import type { RouteRecordRaw } from "vue-router";

import { RouteName } from "../names";

const PatientEditor = () => import("@/views/patients/PatientEditor.vue");

export const patientRoutes: RouteRecordRaw[] = [
  {
    path: "patients",
    name: RouteName.Patients,
    component: () => import("@/views/patients/PatientList.vue"),
    meta: { title: "menu.patients" },
  },
  {
    path: "patients/new",
    component: () => import("@/views/patients/PatientRegistration.vue"),
    meta: { title: "patient.register", roles: ["admin", "reception"] },
  },
  {
    path: "patients/:id(\\d+)",
    component: () => import("@/views/patients/PatientRecord.vue"),
    props: true,
    children: [
      {
        path: "",
        name: RouteName.Patient,
        component: () => import("@/views/patients/PatientOverview.vue"),
        meta: { title: "patient.overview" },
      },
      {
        path: "visits",
        name: RouteName.PatientVisits,
        component: () => import("@/views/patients/PatientVisits.vue"),
        meta: { title: "patient.visits" },
      },
    ],
  },
  {
    path: "patients/:id(\\d+)/edit",
    name: RouteName.PatientEdit,
    component: PatientEditor,
    props: true,
    meta: { title: "patient.edit" },
  },
];
