<template>
  <el-card class="centered" header="Forgotten password">
    <p>The practice manager can give you a new password at the front desk.</p>
    <el-link type="primary" @click="$router.push({ name: 'login' })">Back to the sign-in page</el-link>
  </el-card>
</template>
