/**
 * Run esbuild. Standard input is JSON: `options` for esbuild, and `virtualModules`, which maps an
 * import specifier to the source that it resolves to.
 */

import { json } from "node:stream/consumers";
import { build } from "esbuild";

const { options, virtualModules } = await json(process.stdin);

const virtualModulePlugin = {
  name: "virtual-modules",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path }) =>
      path in virtualModules ? { path, namespace: "virtual" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "virtual" }, ({ path }) => ({
      contents: virtualModules[path],
    }));
  },
};

// esbuild prints its own errors.
await build({ ...options, plugins: [virtualModulePlugin] }).catch(() => process.exit(1));
