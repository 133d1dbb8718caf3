import { defineConfig } from "vitest/config";

export default defineConfig({
  // Workspace packages resolve to their source, so a unit test needs no build.
  ssr: { resolve: { conditions: ["capsule-source", "node"] } },
  test: {
    include: ["{packages,plugins,apps}/*/src/**/*.test.ts", "test/**/*.test.ts"],
    // These only catch a hang. Speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
