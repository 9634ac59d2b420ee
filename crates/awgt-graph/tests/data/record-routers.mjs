// Asks the real routers about generated route tables, and prints the lines of routers.jsonl.
//
//   npm install --prefix DIR --legacy-peer-deps vue@3 router3@npm:vue-router@3.6.5 router4@npm:vue-router@4.6.5
//   node record-routers.mjs DIR [TABLES] > routers.jsonl

import { createRequire } from 'node:module';
import { resolve } from 'node:path';

/** @typedef {Record<string, string | string[] | undefined>} Params */
/** @typedef {{ params: Params, matched: { meta: { index: number } }[] }} Resolved */
/** @typedef {{ path: string, component: object, meta: { index: number } }} Route */

process.env.NODE_ENV = 'production';
const [folder = '.', tables = '40'] = process.argv.slice(2);
const load = createRequire(resolve(folder, 'index.js'));

/** @type {Record<string, (routes: Route[], path: string) => Resolved>} */
const ROUTERS = {
  'vue-router-3': (routes, path) => new (load('router3'))({ routes, mode: 'abstract' }).match(path),
  'vue-router-4': (routes, path) => {
    const { createRouter, createMemoryHistory } = load('router4');
    return createRouter({ routes, history: createMemoryHistory() }).resolve(path);
  },
};

// `@` becomes a parameter's name.
const SHARED = ['pets', 'pets', 'new', 'Edit', 'a.b', ':@', ':@', ':@?', ':@+', ':@*', ':@(\\d+)'];
SHARED.push(':@(\\d+)?', ':@(\\d+)+', ':@(new|edit)', ':@(.*)', 'p-:@', ':@-:@', ':@.:@?', ':@?-x');
/** @type {Record<string, string[]>} */
const SEGMENTS = {
  'vue-router-3': [...SHARED, '*', 'p-*', '(\\d+)', 'a\\:b'],
  'vue-router-4': [...SHARED, ':@(.*)*', ':@((?!new\\)[^/]+)', 'a\\:b'],
};
const VALUES = ['pets', 'PETS', 'new', 'edit', '7', '42', 'p-7', 'a-b-c', 'a.b', '-x', 'a:b', 'x%20y', 'a%2Fb'];

let seed = 1;
/** @param {number} bound */
const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
/** @param {string[]} choices */
const pick = (choices) => choices[below(choices.length)];
/** @param {string[]} choices */
const somePath = (choices) => '/' + Array.from({ length: below(7) ? 1 + below(3) : 0 }, () => pick(choices)).join('/');

/** @param {string} flavor */
function somePattern(flavor) {
  if (flavor === 'vue-router-3' && below(20) === 0) return '*';
  let count = 0;
  const path = somePath(SEGMENTS[flavor]).replaceAll('@', () => 'abcdef'[count++]);
  return path.length > 1 && below(10) === 0 ? path + '/' : path;
}

/** @param {Resolved} resolved */
function answer({ matched, params }) {
  if (matched.length === 0) return null;
  const values = Object.entries(params).map(([name, value]) => [name, [value ?? ''].flat().join('/')]);
  return [matched[0].meta.index, Object.fromEntries(values.filter(([, value]) => value))];
}

for (const [flavor, ask] of Object.entries(ROUTERS)) {
  for (let table = 0; table < Number(tables); table++) {
    const patterns = Array.from({ length: 3 + below(8) }, () => somePattern(flavor));
    const routes = patterns.map((path, index) => ({ path, component: {}, meta: { index } }));
    const paths = Array.from({ length: 10 }, () => somePath(VALUES) + pick(['', '', '', '', '/', '?q=/1', '#top']));
    const answers = paths.map((path) => [path, answer(ask(routes, path))]);
    console.log(JSON.stringify({ flavor, patterns, answers }));
  }
}
