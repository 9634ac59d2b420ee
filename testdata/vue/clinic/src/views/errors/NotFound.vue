<template>
  <el-result icon="error" title="404" sub-title="Page not found">
    <template #extra><el-button @click="$router.back()">Go back</el-button></template>
  </el-result>
</template>
