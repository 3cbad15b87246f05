import { existsSync } from "node:fs";
import { copyFile, cp, rm } from "node:fs/promises";
import { basename } from "node:path";

import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });
const shared = { outdir: "dist", bundle: true, minify: true };
await build({
  ...shared,
  entryPoints: ["src/extension.ts"],
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
await build({
  ...shared,
  entryPoints: ["webview/panel.ts", "webview/panel.css"],
  target: "es2022",
});

// A package can hold only what is under this folder.
for (const grammar of ["sayso.tmLanguage.json", "sayso-plan.tmLanguage.json"]) {
  await copyFile(`../grammars/${grammar}`, `dist/${grammar}`);
}
await copyFile("../LICENSE", "dist/LICENSE");
await cp("../docs/examples", "dist/examples", {
  recursive: true,
  filter: (source) => !basename(source).startsWith("."),
});

// `make extension` builds it. Without it the extension cannot offer to install the server.
if (existsSync("wheel")) {
  await cp("wheel", "dist", { recursive: true });
}
