// The same app with Istanbul's counters in it, to compare coverage figures with.

import { mergeConfig } from "vite";
import istanbul from "vite-plugin-istanbul";
import app from "./vite.config.ts";

export default mergeConfig(app, {
  plugins: [istanbul({ include: "src/**", forceBuildInstrument: true })],
  build: { outDir: "dist/istanbul" },
});
