// Reports what Istanbul's counters have gained, in an app that was built with them.
// This file runs alone.

(() => {
  /**
   * @typedef {{ start: { line?: number, column?: number } }} Location
   * @typedef {object} FileCoverage
   * @property {Record<string, Location>} statementMap
   * @property {Record<string, { loc: Location }>} fnMap
   * @property {Record<string, { loc: Location, locations: Location[] }>} branchMap
   * @property {Record<string, number>} s
   * @property {Record<string, number>} f
   * @property {Record<string, number[]>} b
   * @property {object} [inputSourceMap]
   */

  const scope = /** @type {any} */ (globalThis);
  const { stringify } = JSON;
  /** @type {WeakMap<FileCoverage, Set<number>>} */
  const told = new WeakMap();

  /** @type {(kind: string, location: Location, arm: number) => (string | number)[]} */
  const unit = (kind, { start }, arm) => [kind, start.line ?? 1, (start.column ?? 0) + 1, arm];

  /** @param {FileCoverage} data */
  const unitsOf = (data) => [
    ...Object.values(data.statementMap).map((location) => unit("s", location, 0)),
    ...Object.values(data.fnMap).map(({ loc }) => unit("f", loc, 0)),
    ...Object.values(data.branchMap).flatMap(({ loc, locations }) => locations.map((_, arm) => unit("b", loc, arm))),
  ];

  /** @type {(entry: [string, FileCoverage]) => object[]} */
  const news = ([file, data]) => {
    const isNew = !told.has(data);
    const known = told.get(data) ?? new Set();
    told.set(data, known);
    const counts = [...Object.values(data.s), ...Object.values(data.f), ...Object.values(data.b).flat()];
    const hit = [...counts.keys()].filter((index) => counts[index] > 0 && !known.has(index));
    for (const index of hit) known.add(index);
    if (!isNew) return hit.length > 0 ? [{ file, units: [], hit }] : [];
    const map = data.inputSourceMap && stringify({ ...data.inputSourceMap, sourcesContent: undefined });
    return [{ file, units: unitsOf(data), map, hit }];
  };

  const report = () => {
    try {
      const files = Object.entries(scope.__coverage__ ?? {}).flatMap(news);
      if (files.length > 0) scope.awgtCounted(stringify(files));
    } catch {
      // The app has something else under that name.
    }
  };

  Reflect.defineProperty(scope, Symbol.for("awgt.counters"), { value: report });
  // The counters go with the document, and the click that ends it has run code too.
  addEventListener("pagehide", report);
})();
