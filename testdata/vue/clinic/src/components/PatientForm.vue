<script setup lang="ts">
import type { FormInstance, FormRules } from "element-plus";
import { reactive, ref } from "vue";

import type { Patient } from "@/types";

type Fields = Omit<Patient, "id">;

const props = defineProps<{ patient?: Fields }>();
const emit = defineEmits<{ save: [fields: Fields]; cancel: [] }>();

const form = ref<FormInstance>();
const fields = reactive<Fields>({
  name: "",
  phone: "",
  email: "",
  insured: true,
  allergies: [],
  ...props.patient,
});
const rules: FormRules = {
  name: { required: true, whitespace: true, message: "Enter the patient's name" },
  phone: { required: true, pattern: /^\+?[\d ()-]{7,20}$/, message: "Enter a phone number" },
  email: { type: "email", message: "Enter a valid e-mail address" },
};

function submit() {
  form.value?.validate((valid) => {
    if (valid) emit("save", { ...fields });
  });
}
</script>

<template>
  <el-form ref="form" :model="fields" :rules="rules" label-width="110px" class="narrow">
    <el-form-item label="Full name" prop="name"><el-input v-model="fields.name" /></el-form-item>
    <el-form-item label="Phone" prop="phone"><el-input v-model="fields.phone" type="tel" /></el-form-item>
    <el-form-item label="E-mail" prop="email"><el-input v-model="fields.email" /></el-form-item>
    <el-form-item label="Insured"><el-switch v-model="fields.insured" /></el-form-item>
    <el-form-item label="Allergies">
      <el-checkbox-group v-model="fields.allergies">
        <el-checkbox v-for="name in ['Penicillin', 'Latex', 'Nuts']" :key="name" :value="name" :label="name" />
      </el-checkbox-group>
    </el-form-item>
    <el-form-item>
      <el-button type="primary" @click="submit">{{ $t("common.save") }}</el-button>
      <el-button @click="emit('cancel')">{{ $t("common.cancel") }}</el-button>
    </el-form-item>
  </el-form>
</template>
