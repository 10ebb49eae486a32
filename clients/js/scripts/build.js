// Builds both packages, in place or under another folder: `build.js [FOLDER]`.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const COMMON = { absWorkingDir: ROOT, bundle: true, platform: "node", target: "node18" };

/** The licences of the packages that went into a bundle. */
function notices({ inputs }) {
  const folders = Object.keys(inputs).map(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0],
  );
  return [...new Set(folders.filter(Boolean))].sort().map((folder) => {
    const licence = readdirSync(join(ROOT, folder)).find((name) => /^licen[cs]e/i.test(name));
    const name = folder.split("node_modules/").at(-1);
    return `${name}\n\n${readFileSync(join(ROOT, folder, licence), "utf8")}`;
  });
}

const [sdk, mcp] = ["sdk", "mcp"].map((name) => resolve(process.argv[2] ?? ROOT, name, "dist"));
for (const folder of [sdk, mcp]) rmSync(folder, { recursive: true, force: true });

for (const [format, file] of Object.entries({ esm: "index.js", cjs: "index.cjs" })) {
  await build({ ...COMMON, entryPoints: ["sdk/src/index.ts"], format, outfile: join(sdk, file) });
}

// The bridge carries its dependencies, so that its tarball installs without a registry.
const { metafile } = await build({
  ...COMMON,
  entryPoints: ["mcp/src/index.ts", "mcp/src/cli.ts"],
  format: "esm",
  splitting: true,
  outdir: mcp,
  metafile: true,
});
writeFileSync(join(mcp, "THIRD-PARTY-NOTICES.txt"), notices(metafile).join("\n\n"));

execFileSync(process.execPath, [TSC, "-p", "tsconfig.build.json", "--outDir", join(mcp, "types")], {
  cwd: ROOT,
  stdio: "inherit",
});
cpSync(join(mcp, "types/sdk"), join(sdk, "types/sdk"), { recursive: true });
