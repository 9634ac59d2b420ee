// Lints the scripts inside the test pages. oxlint reads no HTML, but it reads the `<script>` blocks of
// an Astro file, so each page is linted as a copy with that ending.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const testdata = dirname(fileURLToPath(import.meta.url));
const copies = mkdtempSync(join(tmpdir(), "awgt-pages-"));

/** @param {string} folder */
function copyPages(folder) {
  mkdirSync(join(copies, folder), { recursive: true });
  for (const entry of readdirSync(join(testdata, folder), { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !["node_modules", "dist"].includes(entry.name)) copyPages(path);
    else if (path.endsWith(".html")) copyFileSync(join(testdata, path), join(copies, `${path}.astro`));
  }
}

copyPages(".");
copyFileSync(join(testdata, "../.oxlintrc.json"), join(copies, ".oxlintrc.json"));
// A page's functions are called from its attributes, which the linter does not see.
const flags = ["--deny-warnings", "--allow", "no-unused-vars"];
const oxlint = join(testdata, "../node_modules/oxlint/bin/oxlint");
const { status } = spawnSync(process.execPath, [oxlint, ...flags], { cwd: copies, stdio: "inherit" });
rmSync(copies, { recursive: true });
process.exit(status ?? 1);
