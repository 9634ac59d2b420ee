<script setup lang="ts">
import { ref } from "vue";

const staff = ref([
  { name: "Dr. Ito", room: "1", onCall: true },
  { name: "Dr. Marsh", room: "2", onCall: false },
  { name: "Dr. Silva", room: "3", onCall: false },
  { name: "Robin Clarke", room: "Front desk", onCall: false },
]);
const showRota = ref(false);
</script>

<template>
  <PageTitle :title="$t('menu.staff')">
    <el-button @click="showRota = true">Show the rota</el-button>
    <el-button @click="$router.push({ path: '/admin/reports', query: { tab: 'workload' } })">Workload</el-button>
  </PageTitle>
  <el-table :data="staff">
    <el-table-column label="Name" prop="name" sortable />
    <el-table-column label="Room" prop="room" />
    <el-table-column label="On call">
      <template #default="{ row }"><el-switch v-model="row.onCall" aria-label="On call" /></template>
    </el-table-column>
  </el-table>
  <el-drawer v-model="showRota" title="On call this week">
    <p v-for="member in staff.filter((it) => it.onCall)" :key="member.name">{{ member.name }}</p>
  </el-drawer>
</template>
