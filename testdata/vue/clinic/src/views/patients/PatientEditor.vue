<script setup lang="ts">
import { computed } from "vue";
import { useRouter } from "vue-router";

import PatientForm from "@/components/PatientForm.vue";
import { useClinicStore } from "@/stores/clinic";
import type { Patient } from "@/types";

const props = defineProps<{ id: string }>();
const router = useRouter();
const clinic = useClinicStore();
const patient = computed(() => clinic.patient(props.id));

function update(fields: Omit<Patient, "id">) {
  clinic.savePatient(fields, Number(props.id)).then((id) => router.push("/patients/" + id));
}
</script>

<template>
  <PageTitle :title="$t('patient.edit')" />
  <PatientForm v-if="patient" :patient="patient" @save="update" @cancel="router.back()" />
  <el-empty v-else description="There is no such patient" />
</template>
