<script setup lang="ts">
import { computed, ref } from "vue";
import { useRoute, useRouter } from "vue-router";

import { useClinicStore } from "@/stores/clinic";

const route = useRoute();
const router = useRouter();
const clinic = useClinicStore();
const invoice = computed(() => clinic.invoices.find((it) => it.number === route.params.number));
const paying = ref(false);
const method = ref("Card");

function backToList() {
  router.push("/billing/invoices");
}

function recordPayment() {
  if (invoice.value) invoice.value.paid = true;
  paying.value = false;
  backToList();
}
</script>

<template>
  <PageTitle :title="`Invoice ${route.params.number}`">
    <el-button @click="backToList">Back to the list</el-button>
    <el-button v-if="invoice && !invoice.paid" type="primary" @click="paying = true">Take payment</el-button>
  </PageTitle>
  <el-card v-if="invoice" class="narrow">
    <p>${{ invoice.amount }}, billed to {{ clinic.nameOf(invoice.patientId) }}</p>
    <router-link :to="'/patients/' + invoice.patientId">Patient's record</router-link>
  </el-card>
  <el-empty v-else description="There is no such invoice" />
  <el-dialog v-model="paying" title="Payment" width="420">
    <el-radio-group v-model="method">
      <el-radio value="Card" label="Card" />
      <el-radio value="Cash" label="Cash" />
    </el-radio-group>
    <template #footer>
      <el-button @click="paying = false">{{ $t("common.cancel") }}</el-button>
      <el-button type="primary" @click="recordPayment">Mark as paid</el-button>
    </template>
  </el-dialog>
</template>
