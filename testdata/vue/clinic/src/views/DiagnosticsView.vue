<script setup lang="ts">
import { ref, version } from "vue";

const stored = ref<number>();
const measure = () => (stored.value = JSON.stringify(localStorage).length);
</script>

<template>
  <PageTitle title="Diagnostics" />
  <p>Vue {{ version }}</p>
  <el-button @click="measure">Measure storage</el-button>
  <p v-if="stored !== undefined">{{ stored }} characters are stored.</p>
</template>
