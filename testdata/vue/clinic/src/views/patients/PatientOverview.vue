<script setup lang="ts">
import type { Patient } from "@/types";

defineProps<{ patient: Patient }>();
</script>

<template>
  <el-descriptions :column="2" border>
    <el-descriptions-item label="Phone">{{ patient.phone }}</el-descriptions-item>
    <el-descriptions-item label="E-mail">{{ patient.email }}</el-descriptions-item>
    <el-descriptions-item label="Insured">{{ patient.insured ? "Yes" : "No" }}</el-descriptions-item>
    <el-descriptions-item label="Allergies">
      <el-tag v-for="name in patient.allergies" :key="name" type="warning">{{ name }}</el-tag>
    </el-descriptions-item>
  </el-descriptions>
</template>
