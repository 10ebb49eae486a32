// Builds both packages afresh and packs them, into the checkout's dist/ or `pack.js FOLDER`.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

const destination = resolve(process.argv[2] ?? join(ROOT, "../../dist"));
const stage = mkdtempSync(join(tmpdir(), "arettic-pack-"));
const run = (command, ...args) => execFileSync(command, args, { cwd: stage, stdio: "inherit" });
try {
  run(process.execPath, join(ROOT, "scripts/build.js"), stage);
  for (const name of ["sdk", "mcp"]) {
    for (const file of ["package.json", "README.md"]) {
      cpSync(join(ROOT, name, file), join(stage, name, file));
    }
  }
  mkdirSync(destination, { recursive: true });
  run("npm", "pack", "./sdk", "./mcp", "--loglevel=warn", "--pack-destination", destination);
} finally {
  rmSync(stage, { recursive: true });
}
