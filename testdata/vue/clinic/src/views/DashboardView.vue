<script setup lang="ts">
import { computed, ref } from "vue";
import { useRouter } from "vue-router";

import StatCard from "@/components/StatCard.vue";
import { useClinicStore } from "@/stores/clinic";
import { useSessionStore } from "@/stores/session";

const router = useRouter();
const clinic = useClinicStore();
const session = useSessionStore();
const unpaid = computed(() => clinic.invoices.filter((invoice) => !invoice.paid).length);
const chores = ref([
  { text: "Check the vaccine fridge", done: true },
  { text: "Order gloves", done: false },
  { text: "Return the lab's call", done: false },
]);

const go = (path: string) => router.push(path);
</script>

<template>
  <PageTitle :title="$t('menu.dashboard')">
    <el-button v-if="session.user?.role === 'doctor'" @click="go('/prescriptions')">Review renewals</el-button>
    <el-button v-else @click="go('/patients/new')">Walk-in patient</el-button>
    <el-button type="primary" @click="go('/appointments/book')">New booking</el-button>
  </PageTitle>
  <div class="toolbar">
    <StatCard label="Registered patients" :value="clinic.patients.length" to="/patients" />
    <StatCard label="Visits today" :value="clinic.appointments.length" to="/appointments" />
    <StatCard v-if="session.can(['admin', 'reception'])" label="Unpaid invoices" :value="unpaid" to="/billing" />
  </div>
  <el-card header="Chores">
    <el-checkbox v-for="chore in chores" :key="chore.text" v-model="chore.done" :label="chore.text" />
  </el-card>
</template>
