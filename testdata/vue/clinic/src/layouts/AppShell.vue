<script setup lang="ts">
import SideMenu from "./SideMenu.vue";
import TopBar from "./TopBar.vue";
</script>

<template>
  <el-container class="shell">
    <el-aside width="230px">
      <router-link to="/" class="brand">{{ $t("app") }}</router-link>
      <SideMenu />
    </el-aside>
    <el-container direction="vertical">
      <el-header><TopBar /></el-header>
      <el-main>
        <el-breadcrumb v-if="$route.path !== '/dashboard'">
          <el-breadcrumb-item :to="{ path: '/dashboard' }">Home</el-breadcrumb-item>
          <el-breadcrumb-item v-if="$route.meta.title">{{ $t($route.meta.title) }}</el-breadcrumb-item>
        </el-breadcrumb>
        <router-view />
      </el-main>
    </el-container>
  </el-container>
</template>

<style scoped>
.shell { min-height: 100vh; }
.el-aside, .el-header { background: white; }
.brand { display: block; padding: 20px; font-size: 18px; font-weight: bold; }
</style>
