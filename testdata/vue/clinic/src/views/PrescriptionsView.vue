<script setup lang="ts">
import { ref } from "vue";

import { usePatientLinks } from "@/composables/usePatientLinks";
import { useClinicStore } from "@/stores/clinic";

const clinic = useClinicStore();
const { openPatient } = usePatientLinks();
const renewals = ref([
  { patientId: 2, drug: "Ibuprofen 400 mg", packs: 1, renewed: false },
  { patientId: 4, drug: "Metformin 500 mg", packs: 3, renewed: false },
  { patientId: 7, drug: "Salbutamol inhaler", packs: 1, renewed: true },
]);
</script>

<template>
  <PageTitle :title="$t('menu.prescriptions')" />
  <el-card v-for="renewal in renewals" :key="renewal.drug" :header="renewal.drug" class="narrow mt-4">
    <div class="toolbar">
      <span class="patient-name" @click="openPatient(renewal.patientId)">{{ clinic.nameOf(renewal.patientId) }}</span>
      <el-input-number v-model="renewal.packs" :min="1" :max="6" aria-label="Packs" />
      <el-button :disabled="renewal.renewed" @click="renewal.renewed = true">Renew</el-button>
    </div>
  </el-card>
</template>

<style scoped>
.patient-name { flex: 1; color: #337ecc; cursor: pointer; }
</style>
