// A Vue app's router: its table of routes, and moves that need no load.

/** Apps mount near the top of the page. */
const MOUNT_POINTS = "body > *, body > * > *, body > * > * > *, #app";

/** @returns {any} */
function findRouter() {
  for (const element of /** @type {Iterable<any>} */ (matching(document, MOUNT_POINTS))) {
    const router = element.__vue_app__?.config.globalProperties.$router ?? element.__vue__?.$router;
    if (router?.options) return router;
  }
  return null;
}

/**
 * Before 3.5, vue-router does not list its routes, so only those that it began with are known.
 * @param {any[]} routes
 * @param {string} above
 * @returns {any[]}
 */
function flatRoutes(routes, above) {
  return routes.flatMap((route) => {
    const path = route.path.startsWith("/") || route.path === "*" ? route.path : `${above.replace(/\/$/, "")}/${route.path}`;
    return [...flatRoutes(route.children ?? [], path), { ...route, path, components: route.components ?? route.component }];
  });
}

function describeRouter() {
  const router = findRouter();
  if (!router) return null;
  const ranked = !("mode" in router);
  const [base, hash] = `${(ranked ? router.options.history : router.history)?.base ?? ""}`.split("#");
  /** @type {any[]} */
  const records = router.getRoutes?.() ?? flatRoutes(router.options.routes ?? [], "");
  const parents = new Set(records.map((record) => record.parent));
  const routes = records
    .filter((record) => record.components && !record.redirect && !record.aliasOf && !record.matchAs)
    .map((record) => ({ path: record.path || "/", hasChildren: record.children?.length > 0 || parents.has(record) }));
  return { ranked, hashed: ranked ? hash !== undefined : router.mode === "hash", base, routes };
}

/**
 * Has the router go to an address, if that is one of its routes.
 * @param {string} address
 */
function routeTo(address) {
  const router = findRouter();
  const described = describeRouter();
  const url = new NativeURL(address);
  const base = described?.base.replace(/\/$/, "") ?? "";
  if (!described || described.hashed || url.origin !== location.origin || !`${url.pathname}/`.startsWith(`${base}/`)) return false;
  const path = (url.pathname.slice(base.length) || "/") + url.search + url.hash;
  const resolved = router.resolve(path);
  const record = (resolved.route ?? resolved).matched.at(-1);
  // What only a catch-all matches may be the server's: a download, or another app.
  if (!record || record.path.includes("*")) return false;
  // A guard that refuses is reported by rejecting, and is no error of the app's.
  router.push(path)?.catch?.(() => {});
  return true;
}
