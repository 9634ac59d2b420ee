<script setup lang="ts">
import { ref } from "vue";
import { useRoute } from "vue-router";

import { DOCTORS } from "@/api/seed";
import { useClinicStore } from "@/stores/clinic";

const clinic = useClinicStore();
const tab = ref(useRoute().query.tab === "workload" ? "workload" : "revenue");
const share = (part: unknown[], whole: unknown[]) => Math.round((100 * part.length) / whole.length);
</script>

<template>
  <PageTitle :title="$t('menu.reports')" />
  <el-tabs v-model="tab" class="narrow">
    <el-tab-pane label="Revenue" name="revenue">
      <p>Invoices paid</p>
      <el-progress :percentage="share(clinic.invoices.filter((it) => it.paid), clinic.invoices)" />
    </el-tab-pane>
    <el-tab-pane label="Workload" name="workload">
      <p v-for="doctor in DOCTORS" :key="doctor">
        {{ doctor }}: {{ share(clinic.appointments.filter((it) => it.doctor === doctor), clinic.appointments) }}%
      </p>
      <router-link to="/admin/staff">Change who is on call</router-link>
    </el-tab-pane>
  </el-tabs>
</template>
