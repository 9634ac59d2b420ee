<script setup lang="ts">
import { reactive, ref } from "vue";
import { useRoute, useRouter } from "vue-router";

import { useSessionStore } from "@/stores/session";

const route = useRoute();
const router = useRouter();
const session = useSessionStore();
const form = reactive({ username: "", password: "" });
const failed = ref(false);

async function signIn() {
  failed.value = !(await session.signIn(form.username, form.password));
  if (!failed.value) await router.replace((route.query.redirect as string) || "/");
}
</script>

<template>
  <el-card class="centered" :header="$t('app')">
    <el-form label-position="top" @submit.prevent="signIn">
      <el-form-item :label="$t('login.username')">
        <el-input v-model="form.username" name="username" autocomplete="username" />
      </el-form-item>
      <el-form-item :label="$t('login.password')">
        <el-input v-model="form.password" name="password" type="password" autocomplete="current-password" />
      </el-form-item>
      <el-alert v-if="failed" type="error" :title="$t('login.failed')" :closable="false" />
      <div class="toolbar mt-4">
        <el-button type="primary" native-type="submit">{{ $t("login.submit") }}</el-button>
        <router-link to="/forgot-password">{{ $t("login.forgot") }}</router-link>
      </div>
    </el-form>
  </el-card>
</template>
