<script setup lang="ts">
import { ArrowDown, Bell, QuestionFilled, Search } from "@element-plus/icons-vue";
import { ref } from "vue";
import { useRouter } from "vue-router";

import { useSessionStore } from "@/stores/session";

const router = useRouter();
const session = useSessionStore();
const query = ref("");

function search() {
  if (query.value.trim()) router.push({ path: "/search", query: { q: query.value } });
}

function onCommand(command: string) {
  switch (command) {
    case "profile":
      router.push("/account");
      break;
    case "preferences":
      router.push("/account/preferences");
      break;
    case "sign-out":
      session.signOut();
  }
}
</script>

<template>
  <div class="top-bar">
    <el-input
      v-model="query"
      :placeholder="$t('common.search')"
      :prefix-icon="Search"
      @keyup.enter="search"
    />
    <el-popover trigger="click" title="Notices" content="The lab closes at 16:00 on Friday.">
      <template #reference><el-button :icon="Bell" circle aria-label="Notices" /></template>
    </el-popover>
    <el-button :icon="QuestionFilled" circle :aria-label="$t('common.help')" @click="$router.push('/help')" />
    <el-dropdown class="user-menu" trigger="click" @command="onCommand">
      <el-button text>{{ session.user?.name }}<el-icon><ArrowDown /></el-icon></el-button>
      <template #dropdown>
        <el-dropdown-menu>
          <el-dropdown-item command="profile">{{ $t("account.title") }}</el-dropdown-item>
          <el-dropdown-item command="preferences">{{ $t("account.preferences") }}</el-dropdown-item>
          <el-dropdown-item command="sign-out" divided>{{ $t("account.signOut") }}</el-dropdown-item>
        </el-dropdown-menu>
      </template>
    </el-dropdown>
  </div>
</template>

<style scoped>
.top-bar { display: flex; gap: 12px; align-items: center; height: 100%; }
.el-input { width: 280px; margin-right: auto; }
</style>
