<template>
  <el-result icon="warning" title="This page is for another role">
    <template #extra>
      <el-button type="primary" @click="$router.replace('/')">Go to the dashboard</el-button>
    </template>
  </el-result>
</template>
