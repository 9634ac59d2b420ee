<script setup lang="ts">
import { useClinicStore } from "@/stores/clinic";

const clinic = useClinicStore();
const total = (paid: boolean) =>
  clinic.invoices.filter((it) => it.paid === paid).reduce((sum, it) => sum + it.amount, 0);
</script>

<template>
  <PageTitle title="The day's takings">
    <router-link to="invoices">Return to billing</router-link>
  </PageTitle>
  <el-space :size="48">
    <el-statistic title="Taken" prefix="$" :value="total(true)" />
    <el-statistic title="Still due" prefix="$" :value="total(false)" />
  </el-space>
</template>
