<script setup lang="ts">
defineProps<{ label: string; value: number; to: string }>();
</script>

<template>
  <div class="stat-card" @click="$router.push(to)">
    <strong>{{ value }}</strong>
    <span>{{ label }}</span>
  </div>
</template>

<style scoped>
.stat-card { flex: 1; padding: 20px; background: white; border-radius: 4px; cursor: pointer; }
strong { display: block; font-size: 28px; }
</style>
