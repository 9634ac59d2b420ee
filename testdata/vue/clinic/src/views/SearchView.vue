<script setup lang="ts">
import { computed } from "vue";
import { useRoute } from "vue-router";

import { RouteName } from "@/router/names";
import { useClinicStore } from "@/stores/clinic";

const route = useRoute();
const clinic = useClinicStore();
const words = computed(() => String(route.query.q ?? "").toLowerCase());
const hits = computed(() => clinic.patients.filter((it) => it.name.toLowerCase().includes(words.value)));
</script>

<template>
  <PageTitle title="Search results" />
  <ul v-if="hits.length" class="hits">
    <li v-for="{ id, name } in hits" :key="id">
      <router-link :to="{ name: RouteName.Patient, params: { id } }">{{ name }}</router-link>
    </li>
  </ul>
  <el-empty v-else description="Nobody has that name">
    <el-button @click="$router.push('/patients')">Browse all patients</el-button>
  </el-empty>
</template>
