import { defineStore } from "pinia";
import { reactive, toRefs, watch } from "vue";

import { seed } from "@/api/seed";
import type { Appointment, Patient } from "@/types";
import { load, save } from "@/utils/storage";

const nextId = (rows: { id: number }[]) => Math.max(0, ...rows.map((row) => row.id)) + 1;

export const useClinicStore = defineStore("clinic", () => {
  const data = reactive(load("data", seed()));
  watch(data, () => save("data", data));

  const patient = (id: unknown) => data.patients.find((it) => it.id === Number(id));
  const nameOf = (id: number) => patient(id)?.name ?? "Unknown patient";

  async function savePatient(fields: Omit<Patient, "id">, id = nextId(data.patients)) {
    const existing = patient(id);
    if (existing) Object.assign(existing, fields);
    else data.patients.push({ ...fields, id });
    return id;
  }

  async function book(fields: Omit<Appointment, "id" | "arrived">) {
    const appointment = { ...fields, id: nextId(data.appointments), arrived: false };
    data.appointments.push(appointment);
    return appointment;
  }

  return { ...toRefs(data), patient, nameOf, savePatient, book };
});
