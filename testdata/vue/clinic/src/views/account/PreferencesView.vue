<script setup lang="ts">
import { ElMessage } from "element-plus";
import { reactive } from "vue";
import { useI18n } from "vue-i18n";

import { load, save } from "@/utils/storage";

const { t, locale } = useI18n();
const form = reactive({ locale: locale.value, reminders: load("reminders", true) });

function apply() {
  locale.value = form.locale;
  save("locale", form.locale);
  save("reminders", form.reminders);
  ElMessage.success(t("common.saved"));
}
</script>

<template>
  <el-form label-width="110px">
    <el-form-item label="Language">
      <el-select v-model="form.locale">
        <el-option value="en" label="English" />
        <el-option value="de" label="Deutsch" />
      </el-select>
    </el-form-item>
    <el-form-item label="Reminders"><el-switch v-model="form.reminders" /></el-form-item>
    <el-button type="primary" @click="apply">{{ t("common.save") }}</el-button>
  </el-form>
</template>
