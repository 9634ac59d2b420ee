<script setup lang="ts">
import { computed } from "vue";

import { usePatientLinks } from "@/composables/usePatientLinks";
import { useClinicStore } from "@/stores/clinic";
import type { Patient } from "@/types";

const props = defineProps<{ patient: Patient }>();
const clinic = useClinicStore();
const links = usePatientLinks();
const visits = computed(() => clinic.appointments.filter((it) => it.patientId === props.patient.id));
</script>

<template>
  <div>
    <el-timeline>
      <el-timeline-item v-for="visit in visits" :key="visit.id" :timestamp="visit.time">
        {{ visit.reason }}, with {{ visit.doctor }}
      </el-timeline-item>
    </el-timeline>
    <el-button data-testid="follow-up" @click="links.bookFor(patient.id)">Arrange a follow-up</el-button>
  </div>
</template>
