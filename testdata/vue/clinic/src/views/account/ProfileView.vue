<script setup lang="ts">
import { useSessionStore } from "@/stores/session";

const session = useSessionStore();
</script>

<template>
  <el-descriptions :column="1">
    <el-descriptions-item label="Name">{{ session.user?.name }}</el-descriptions-item>
    <el-descriptions-item label="Role">{{ session.user?.role }}</el-descriptions-item>
  </el-descriptions>
</template>
