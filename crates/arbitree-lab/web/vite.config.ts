import { defineConfig } from "vite";

export default defineConfig({
  build: {
    // The page is served from the same machine, where a large file costs nothing.
    chunkSizeWarningLimit: 2000,
    license: { fileName: "licenses.md" },
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
