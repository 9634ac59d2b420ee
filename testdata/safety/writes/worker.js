// Serves as a dedicated worker and as a service worker.
self.addEventListener("message", async ({ data: way }) => {
  await Promise.allSettled([fetch(`/write/${way}`, { method: "POST" })]);
  await fetch(`/seen/tried/${way}`);
});
