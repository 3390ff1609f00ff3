import { defineConfig } from "@playwright/test";
import base from "../playwright.config";

export default defineConfig(base, {
  testDir: ".",
  testMatch: "screenshot.ts",
  use: { viewport: { width: 1440, height: 810 }, deviceScaleFactor: 1.5, colorScheme: "dark" },
});
