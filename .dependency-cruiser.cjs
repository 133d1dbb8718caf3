const TESTS = "\\.test\\.ts$|/test-support/";

const forbid = (name, from, to) => ({ name, severity: "error", from: { pathNot: TESTS, ...from }, to });

module.exports = {
  forbidden: [
    forbid("packages-import-no-plugin-or-app", { path: "^packages/" }, { path: "^(plugins|apps)/" }),
    forbid("plugins-import-no-app", { path: "^plugins/" }, { path: "^apps/" }),
    forbid("no-plugin-imports-another", { path: "^plugins/([^/]+)/" }, { path: "^plugins/", pathNot: "^plugins/$1/" }),
    forbid("plugins-use-the-public-api", { path: "^plugins/" }, { path: "^packages/(core|protocol|store|testing)/" }),
    forbid(
      "packages-are-imported-by-name",
      { path: "^([^/]+/[^/]+)/" },
      { dependencyTypes: ["local"], pathNot: "^$1/|^package\\.json$" },
    ),
    forbid("tapable-is-private-to-core", { pathNot: "^packages/core/" }, { path: "node_modules/tapable/" }),
    forbid("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
    forbid("imports-resolve", {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "^[^/]+/[^/]+/(dist|templates)/" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["capsule-source", "import", "require", "node", "default"],
    },
  },
};
