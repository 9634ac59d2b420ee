import { useRouter } from "vue-router";

import { RouteName } from "@/router/names";

export function usePatientLinks() {
  const router = useRouter();
  const openPatient = (id: number) => router.push({ name: RouteName.Patient, params: { id } });

  function bookFor(id: number) {
    router.push({ path: "/appointments/book", query: { patient: id } });
  }

  return { openPatient, bookFor };
}
