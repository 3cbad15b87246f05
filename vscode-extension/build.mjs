import { copyFile } from "node:fs/promises";

import { build } from "esbuild";

await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

// A package can hold only what is under this folder.
for (const grammar of ["sayso.tmLanguage.json", "sayso-plan.tmLanguage.json"]) {
  await copyFile(`../grammars/${grammar}`, `dist/${grammar}`);
}
await copyFile("../LICENSE", "dist/LICENSE");
