<script setup lang="ts">
import { ElMessage } from "element-plus";

import PatientForm from "@/components/PatientForm.vue";
import { usePatientLinks } from "@/composables/usePatientLinks";
import { RouteName } from "@/router/names";
import { useClinicStore } from "@/stores/clinic";
import type { Patient } from "@/types";

const clinic = useClinicStore();
const { openPatient } = usePatientLinks();

async function register(fields: Omit<Patient, "id">) {
  const id = await clinic.savePatient(fields);
  ElMessage.success(`${fields.name} is registered`);
  openPatient(id);
}
</script>

<template>
  <PageTitle :title="$t('patient.register')" />
  <PatientForm @save="register" @cancel="$router.push({ name: RouteName.Patients })" />
</template>
