<script setup lang="ts">
import { computed, ref, watch } from "vue";

import { usePatientLinks } from "@/composables/usePatientLinks";
import { useClinicStore } from "@/stores/clinic";
import { useSessionStore } from "@/stores/session";

const PAGE_SIZE = 5;

const clinic = useClinicStore();
const session = useSessionStore();
const { bookFor } = usePatientLinks();
const filter = ref("");
const insuredOnly = ref(false);
const page = ref(1);

const matching = computed(() =>
  clinic.patients.filter(
    ({ name, insured }) =>
      name.toLowerCase().includes(filter.value.toLowerCase()) && (insured || !insuredOnly.value),
  ),
);
const rows = computed(() => matching.value.slice((page.value - 1) * PAGE_SIZE, page.value * PAGE_SIZE));
watch([filter, insuredOnly], () => (page.value = 1));
</script>

<template>
  <PageTitle :title="$t('menu.patients')">
    <router-link v-if="session.can(['admin', 'reception'])" to="/patients/new">
      <el-button type="primary">{{ $t("patient.register") }}</el-button>
    </router-link>
  </PageTitle>
  <div class="toolbar">
    <el-input v-model="filter" placeholder="Filter by name" clearable />
    <el-checkbox v-model="insuredOnly" label="Insured only" />
    <span>{{ $t("patient.count", { count: matching.length }) }}</span>
  </div>
  <el-table :data="rows">
    <el-table-column label="Name" prop="name" sortable>
      <template #default="{ row }">
        <router-link :to="`/patients/${row.id}`">{{ row.name }}</router-link>
      </template>
    </el-table-column>
    <el-table-column label="Phone" prop="phone" />
    <el-table-column label="E-mail" prop="email" />
    <el-table-column align="right">
      <template #default="{ row }">
        <el-button link type="primary" @click="bookFor(row.id)">Book</el-button>
      </template>
    </el-table-column>
  </el-table>
  <el-pagination v-model:current-page="page" class="mt-4" :page-size="PAGE_SIZE" :total="matching.length" layout="prev, pager, next" />
</template>
