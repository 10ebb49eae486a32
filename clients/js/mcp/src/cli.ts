#!/usr/bin/env node

import net from "node:net";
import { createStdioProxy, logToStderr } from "./proxy.js";

const USAGE = `Usage: arettic-mcp

Serves an Arettic server's MCP tools on standard input and output. It takes no arguments.

  ARETTIC_API_KEY  An agent's key.
  ARETTIC_API_URL  The server. Default: http://127.0.0.1:8787
`;

// Without this, Node 18 tries only the first address of a name: ::1 for localhost.
(net as { setDefaultAutoSelectFamily?(on: boolean): void }).setDefaultAutoSelectFamily?.(true);
// The client has gone, so there is nobody to answer.
process.stdout.on("error", () => process.exit());

const [argument] = process.argv.slice(2);
if (argument) {
  process.stderr.write(USAGE);
  process.exitCode = ["--help", "-h"].includes(argument) ? 0 : 2;
} else {
  try {
    await createStdioProxy({ apiKey: process.env.ARETTIC_API_KEY ?? "" }).start();
  } catch (error) {
    logToStderr((error as Error).message);
    process.exitCode = 1;
  }
}
