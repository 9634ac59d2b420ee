<template>
  <PageTitle :title="$t('common.help')" />
  <el-collapse accordion class="narrow">
    <el-collapse-item title="How do I book a visit?">
      The <router-link to="/appointments/book">booking wizard</router-link> asks who, when and why.
    </el-collapse-item>
    <el-collapse-item title="Who can see invoices?">The front desk and the practice manager.</el-collapse-item>
    <el-collapse-item title="Where is the data kept?">In this browser.</el-collapse-item>
  </el-collapse>
  <p><router-link to="/help/shortcuts">Keyboard shortcuts</router-link></p>
</template>
