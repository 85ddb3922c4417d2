import { defineConfig } from "vitest/config";

export default defineConfig({
  root: `${import.meta.dirname}/..`,
  test: {
    projects: [
      {
        test: {
          name: "quick",
          include: ["test/**/*.test.{ts,tsx}"],
          exclude: ["**/*.broker.test.ts"],
          setupFiles: ["test/support/seed.ts"],
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: "broker",
          include: ["test/**/*.broker.test.ts"],
          setupFiles: ["test/support/seed.ts"],
          testTimeout: 300_000,
          hookTimeout: 120_000,
          // Brokers are heavy, and some scenarios run against the clock.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
