<script setup lang="ts">
import type { FormInstance, FormRules } from "element-plus";
import { reactive, ref } from "vue";
import { useRoute, useRouter } from "vue-router";

import { DOCTORS, SLOTS } from "@/api/seed";
import { RouteName } from "@/router/names";
import { useClinicStore } from "@/stores/clinic";

const route = useRoute();
const router = useRouter();
const clinic = useClinicStore();
const form = ref<FormInstance>();
const step = ref(0);
const booking = reactive({
  patientId: clinic.patient(route.query.patient)?.id,
  doctor: DOCTORS[0],
  time: SLOTS[0],
  reason: "",
});
const rules: FormRules = {
  patientId: { required: true, message: "Choose a patient" },
  reason: { required: true, min: 4, message: "Give a reason of at least 4 characters" },
};

const isValid = () => form.value?.validate().catch(() => false);

async function next() {
  if (await isValid()) step.value += 1;
}

async function finish() {
  if (!(await isValid())) return;
  const { id } = await clinic.book({ ...booking, patientId: Number(booking.patientId) });
  router.replace({ name: RouteName.Confirmation, params: { id } });
}
</script>

<template>
  <PageTitle :title="$t('menu.book')">
    <router-link to="/appointments">Leave without booking</router-link>
  </PageTitle>
  <el-steps :active="step" finish-status="success" class="narrow">
    <el-step title="Who" />
    <el-step title="When" />
    <el-step title="Why" />
  </el-steps>
  <el-form ref="form" :model="booking" :rules="rules" label-width="90px" class="narrow mt-4" @submit.prevent>
    <el-form-item v-if="step === 0" label="Patient" prop="patientId">
      <el-select v-model="booking.patientId" placeholder="Choose a patient">
        <el-option v-for="it in clinic.patients" :key="it.id" :value="it.id" :label="it.name" />
      </el-select>
    </el-form-item>
    <template v-else-if="step === 1">
      <el-form-item label="Doctor">
        <el-radio-group v-model="booking.doctor">
          <el-radio v-for="name in DOCTORS" :key="name" :value="name" :label="name" />
        </el-radio-group>
      </el-form-item>
      <el-form-item label="Time"><el-segmented v-model="booking.time" :options="SLOTS" /></el-form-item>
    </template>
    <el-form-item v-else label="Reason" prop="reason">
      <el-input v-model="booking.reason" type="textarea" />
    </el-form-item>
    <el-form-item>
      <el-button :disabled="step === 0" @click="step -= 1">Previous</el-button>
      <el-button v-if="step < 2" type="primary" @click="next">Next</el-button>
      <el-button v-else type="success" @click="finish">Confirm booking</el-button>
    </el-form-item>
  </el-form>
</template>
