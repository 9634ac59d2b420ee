<script setup lang="ts">
import { computed } from "vue";
import { useRouter } from "vue-router";

import { RouteName } from "@/router/names";
import { useClinicStore } from "@/stores/clinic";

const props = defineProps<{ id: string }>();
const router = useRouter();
const clinic = useClinicStore();
const patient = computed(() => clinic.patient(props.id));

function showTab(name: string) {
  router.push({ name, params: { id: props.id } });
}
</script>

<template>
  <el-page-header class="mt-4" title="All patients" :content="patient?.name" @back="router.push('/patients')">
    <template #extra>
      <el-button v-if="patient" @click="router.push({ name: RouteName.PatientEdit, params: { id } })">
        {{ $t("patient.edit") }}
      </el-button>
    </template>
  </el-page-header>
  <template v-if="patient">
    <el-tabs :model-value="$route.name" class="mt-4" @tab-change="showTab">
      <el-tab-pane :label="$t('patient.overview')" :name="RouteName.Patient" />
      <el-tab-pane :label="$t('patient.visits')" :name="RouteName.PatientVisits" />
    </el-tabs>
    <router-view :patient="patient" />
  </template>
  <el-empty v-else description="There is no such patient" />
</template>
