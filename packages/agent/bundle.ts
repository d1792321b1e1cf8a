// Builds dist/ when the package is packed. The lab's workspaces are not published, so what the
// package uses of them is bundled. Other people's packages stay its dependencies.
import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { pageScript } from "@tandem/browser/page-script";
import { build, type Plugin } from "esbuild";
import manifest from "./package.json" with { type: "json" };

const folder = dirname(fileURLToPath(import.meta.url));

/** The lab bundles the scripts of a page when it first needs them. The package has them ready. */
const readyPageScripts: Plugin = {
  name: "ready page scripts",
  setup({ onLoad }) {
    onLoad({ filter: /driver.page-script\.ts$/ }, async ({ path }) => {
      const scripts: Record<string, string> = {};
      for (const name of ["site.ts", "guard.ts", "loan.ts"])
        scripts[name] = await pageScript(new URL(`../page/${name}`, pathToFileURL(path)));
      return {
        contents: `const scripts = ${JSON.stringify(scripts)};
          export const pageScript = async (entry) => scripts[entry.pathname.split("/").pop()];`,
      };
    });
  },
};

await build({
  absWorkingDir: folder,
  entryPoints: ["src/index.ts"],
  outdir: "dist",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  // Only a site with a certificate of its own loads `selfsigned`, and a borrowed page is on none.
  external: [...Object.keys(manifest.dependencies), "selfsigned"],
  plugins: [readyPageScripts],
});

const declarations = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--noResolve"];
const files = ["--ignoreConfig", "--outDir", "dist", "src/index.ts", "src/types.ts"];
execFileSync("tsc", [...declarations, ...files], { cwd: folder, stdio: "inherit" });
