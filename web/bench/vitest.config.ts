import { defineConfig } from "vitest/config";
import { resolve } from "../vite.config.ts";

export default defineConfig({ resolve, test: { include: ["bench/fountain.ts"], testTimeout: 600_000 } });
