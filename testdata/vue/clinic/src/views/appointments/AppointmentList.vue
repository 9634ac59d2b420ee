<script setup lang="ts">
import { computed, ref } from "vue";

import { DOCTORS } from "@/api/seed";
import { useClinicStore } from "@/stores/clinic";

const clinic = useClinicStore();
const doctor = ref<string>();
const status = ref("All");
const rows = computed(() =>
  clinic.appointments
    .filter((it) => !doctor.value || it.doctor === doctor.value)
    .filter((it) => status.value === "All" || it.arrived === (status.value === "Arrived")),
);
</script>

<template>
  <PageTitle :title="$t('menu.appointments')">
    <el-button type="primary" @click="$router.push('/appointments/book')">Add a booking</el-button>
  </PageTitle>
  <div class="toolbar">
    <el-select v-model="doctor" placeholder="Any doctor" aria-label="Doctor" clearable>
      <el-option v-for="name in DOCTORS" :key="name" :value="name" :label="name" />
    </el-select>
    <el-radio-group v-model="status">
      <el-radio-button v-for="name in ['All', 'Expected', 'Arrived']" :key="name" :value="name" :label="name" />
    </el-radio-group>
  </div>
  <el-table :data="rows">
    <el-table-column label="Time" prop="time" sortable />
    <el-table-column label="Patient">
      <template #default="{ row }">
        <router-link :to="{ name: 'patient-visits', params: { id: row.patientId } }">
          {{ clinic.nameOf(row.patientId) }}
        </router-link>
      </template>
    </el-table-column>
    <el-table-column label="Doctor" prop="doctor" />
    <el-table-column label="Reason" prop="reason" />
    <el-table-column label="Arrived">
      <template #default="{ row }"><el-switch v-model="row.arrived" aria-label="Arrived" /></template>
    </el-table-column>
  </el-table>
</template>
