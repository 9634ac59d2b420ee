<script setup lang="ts">
import { Setting } from "@element-plus/icons-vue";
import { computed } from "vue";
import { useI18n } from "vue-i18n";

import { useSessionStore } from "@/stores/session";
import { MENU } from "./menu";

const { t } = useI18n();
const session = useSessionStore();
const entries = computed(() => MENU.filter((entry) => session.can(entry.roles)));
</script>

<template>
  <el-menu router unique-opened :default-active="$route.path">
    <template v-for="entry in entries" :key="entry.path">
      <el-sub-menu v-if="entry.children" :index="entry.path">
        <template #title>
          <el-icon><component :is="entry.icon" /></el-icon>
          <span>{{ t(entry.title) }}</span>
        </template>
        <el-menu-item v-for="child in entry.children" :key="child.path" :index="child.path">
          {{ t(child.title) }}
        </el-menu-item>
      </el-sub-menu>
      <el-menu-item v-else :index="entry.path">
        <el-icon><component :is="entry.icon" /></el-icon>
        <template #title>{{ t(entry.title) }}</template>
      </el-menu-item>
    </template>
    <el-sub-menu v-if="session.isAdmin" index="admin">
      <template #title>
        <el-icon><Setting /></el-icon>
        <span>{{ $t("menu.admin") }}</span>
      </template>
      <el-menu-item index="/admin/staff">{{ $t("menu.staff") }}</el-menu-item>
      <el-menu-item index="/admin/reports">{{ $t("menu.reports") }}</el-menu-item>
    </el-sub-menu>
  </el-menu>
</template>
