<script lang="ts">
import { ElMessageBox } from "element-plus";
import { mapActions, mapState } from "pinia";
import { defineComponent } from "vue";

import { RouteName } from "@/router/names";
import { useClinicStore } from "@/stores/clinic";
import type { Invoice } from "@/types";

export default defineComponent({
  data: () => ({ unpaidOnly: false }),
  computed: {
    ...mapState(useClinicStore, ["invoices"]),
    rows(): Invoice[] {
      return this.invoices.filter((invoice) => !this.unpaidOnly || !invoice.paid);
    },
  },
  methods: {
    ...mapActions(useClinicStore, ["nameOf"]),
    open(invoice: Invoice) {
      this.$router.push({ name: RouteName.Invoice, params: { number: invoice.number } });
    },
    cashUp() {
      ElMessageBox.confirm("Has the till been counted?", "Cash up", { confirmButtonText: "Yes" })
        .then(() => this.$router.push("/billing/day-summary"))
        .catch(() => {});
    },
  },
});
</script>

<template>
  <PageTitle :title="$t('menu.invoices')">
    <el-button @click="cashUp">Cash up</el-button>
  </PageTitle>
  <div class="toolbar"><el-checkbox v-model="unpaidOnly" label="Unpaid only" /></div>
  <el-table :data="rows" :row-style="{ cursor: 'pointer' }" @row-click="open">
    <el-table-column label="Number" prop="number" />
    <el-table-column label="Patient" :formatter="(row: Invoice) => nameOf(row.patientId)" />
    <el-table-column label="Amount" prop="amount" sortable />
    <el-table-column label="Status" :formatter="(row: Invoice) => (row.paid ? 'Paid' : 'Due')" />
  </el-table>
</template>
