<script setup lang="ts">
const SECTIONS = ["profile", "preferences"];
</script>

<template>
  <PageTitle :title="$t('account.title')" />
  <nav class="toolbar">
    <RouterLink v-for="section in SECTIONS" :key="section" :to="`/account/${section}`">
      {{ $t(`account.${section}`) }}
    </RouterLink>
  </nav>
  <el-card class="narrow"><RouterView /></el-card>
</template>
