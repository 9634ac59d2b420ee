<script setup lang="ts">
import { computed } from "vue";
import { useRoute } from "vue-router";

import { usePatientLinks } from "@/composables/usePatientLinks";
import { useClinicStore } from "@/stores/clinic";

const route = useRoute();
const clinic = useClinicStore();
const { openPatient } = usePatientLinks();
const visit = computed(() => clinic.appointments.find((it) => String(it.id) === route.params.id));
</script>

<template>
  <el-result v-if="visit" icon="success" title="The visit is booked" :sub-title="`${visit.time}, ${visit.doctor}`">
    <template #extra>
      <el-button type="primary" @click="$router.push('/appointments')">See the schedule</el-button>
      <el-button @click="openPatient(visit.patientId)">Open the record</el-button>
    </template>
  </el-result>
  <el-empty v-else description="There is no such booking" />
</template>
