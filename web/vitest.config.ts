import { defineConfig } from "vitest/config";
import { resolve } from "./vite.config.ts";

// The tests use the built package. Software rendering is slow, so the limits are generous.
export default defineConfig({
  resolve,
  test: {
    include: ["tests/*.test.ts"],
    testTimeout: 240_000,
    hookTimeout: 240_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 30_000 } },
  },
});
