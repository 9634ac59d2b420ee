// Reads and writes an origin's storage in the format of Playwright's storage state.
// This file runs alone, and the driver calls one of its last two functions.

/** A database past this size is the app's data and not its session. */
const MOST_RECORDS = 2000;

/** @type {Record<string, any>} */
const TYPED_ARRAYS = {
  i8: Int8Array,
  ui8: Uint8Array,
  ui8c: Uint8ClampedArray,
  i16: Int16Array,
  ui16: Uint16Array,
  i32: Int32Array,
  ui32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
};

/** @type {Record<string, unknown>} */
const SPECIAL_VALUES = { undefined, null: null, NaN, Infinity, "-Infinity": -Infinity, "-0": -0 };

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

/**
 * @param {any} value
 * @param {Map<unknown, number>} ids
 * @returns {unknown}
 */
function encodeStored(value, ids = new Map()) {
  if (value === undefined || value === null) return { v: `${value}` };
  if (typeof value === "bigint") return { bi: `${value}` };
  if (typeof value !== "object") return value;
  if (value instanceof Date) return { d: value.toJSON() };
  for (const [k, type] of Object.entries(TYPED_ARRAYS)) {
    if (!(value instanceof type)) continue;
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    return { ta: { k, b: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) } };
  }
  if (ids.has(value)) return { ref: ids.get(value) };
  const id = ids.set(value, ids.size + 1).size;
  if (Array.isArray(value)) return { id, a: value.map((item) => encodeStored(item, ids)) };
  return { id, o: Object.entries(value).map(([k, item]) => ({ k, v: encodeStored(item, ids) })) };
}

/**
 * @param {any} value
 * @param {Map<number, unknown>} objects
 * @returns {any}
 */
function decodeStored(value, objects = new Map()) {
  if (typeof value !== "object" || value === null) return value;
  if ("ref" in value) return objects.get(value.ref);
  if ("v" in value) return SPECIAL_VALUES[value.v];
  if ("d" in value) return new Date(value.d);
  if ("bi" in value) return BigInt(value.bi);
  if ("r" in value) return new RegExp(value.r.p, value.r.f);
  if ("ta" in value) return new TYPED_ARRAYS[value.ta.k](Uint8Array.from(atob(value.ta.b), (byte) => byte.charCodeAt(0)).buffer);
  /** @type {any} */
  const result = "a" in value ? [] : {};
  objects.set(value.id, result);
  for (const item of value.a ?? []) result.push(decodeStored(item, objects));
  for (const { k, v } of value.o ?? []) result[k] = decodeStored(v, objects);
  return result;
}

/**
 * @param {string | string[] | null} keyPath
 * @returns {StoredKeyPath}
 */
function storedKeyPath(keyPath) {
  return Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath: keyPath ?? undefined };
}

/**
 * @param {IDBDatabase} database
 * @param {string} name
 * @returns {Promise<StoredObjects>}
 */
async function readObjects(database, name) {
  const store = database.transaction(name).objectStore(name);
  const indexes = [...store.indexNames]
    .map((index) => store.index(index))
    .map((index) => ({ name: index.name, multiEntry: index.multiEntry, unique: index.unique, ...storedKeyPath(index.keyPath) }));
  const [keys, values] = await Promise.all([answerTo(store.getAllKeys(null, MOST_RECORDS)), answerTo(store.getAll(null, MOST_RECORDS))]);
  const records = values.map((value, position) => ({
    keyEncoded: store.keyPath === null ? encodeStored(keys[position]) : undefined,
    valueEncoded: encodeStored(value),
  }));
  return { name, autoIncrement: store.autoIncrement, indexes, records, ...storedKeyPath(store.keyPath) };
}

/** @param {StoredDatabase} stored */
async function writeDatabase({ name, version, stores }) {
  const opening = indexedDB.open(name, version);
  opening.addEventListener("upgradeneeded", () => {
    for (const objects of stores) {
      const options = { autoIncrement: objects.autoIncrement, keyPath: objects.keyPathArray ?? objects.keyPath };
      const store = opening.result.createObjectStore(objects.name, options);
      for (const index of objects.indexes ?? []) store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? "", index);
      for (const record of objects.records ?? []) {
        store.put(record.value ?? decodeStored(record.valueEncoded), record.key ?? decodeStored(record.keyEncoded));
      }
    }
  });
  (await answerTo(opening)).close();
}

/** @returns {Promise<string>} a `StoredOrigin` as JSON */
async function readStorage() {
  const entries = (/** @type {Storage} */ storage) => Object.entries(storage).map(([name, value]) => ({ name, value }));
  /** @type {StoredOrigin} */
  const stored = { origin: location.origin, localStorage: entries(localStorage), sessionStorage: entries(sessionStorage), indexedDB: [] };
  for (const { name = "" } of await indexedDB.databases()) {
    const database = await answerTo(indexedDB.open(name));
    const stores = await Promise.all([...database.objectStoreNames].map((store) => readObjects(database, store)));
    database.close();
    if (stores.every(({ records }) => records.length < MOST_RECORDS)) stored.indexedDB.push({ name, version: database.version, stores });
  }
  return JSON.stringify(stored);
}

/** @param {StoredOrigin} stored */
async function writeStorage(stored) {
  localStorage.clear();
  sessionStorage.clear();
  for (const { name, value } of stored.localStorage) localStorage.setItem(name, value);
  for (const { name, value } of stored.sessionStorage) sessionStorage.setItem(name, value);
  await Promise.all(stored.indexedDB.map(writeDatabase));
  return "null";
}
