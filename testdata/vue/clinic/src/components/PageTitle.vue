<script setup lang="ts">
defineProps<{ title: string }>();
</script>

<template>
  <div class="page-title">
    <h1>{{ title }}</h1>
    <div><slot /></div>
  </div>
</template>

<style scoped>
.page-title { display: flex; align-items: center; justify-content: space-between; }
h1 { font-size: 20px; }
</style>
