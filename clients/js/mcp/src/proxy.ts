import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  ErrorCode,
  type InitializeResult,
  ListToolsRequestSchema,
  type ListToolsResult,
} from "@modelcontextprotocol/sdk/types.js";
import { Wire } from "../../sdk/src/wire.js";
import manifest from "../package.json" with { type: "json" };
import { callTool, envelopeOf } from "./calls.js";
import { ask, askAgainIfCut, protocolError, REVISION } from "./upstream.js";

const DEFAULT_TIMEOUT_MS = 300_000;
// The client is waiting for its handshake meanwhile.
const KEY_CHECK_TIMEOUT_MS = 5_000;
const BRIDGE = { name: "arettic", version: manifest.version };
const WHAT_TO_DO = "Set ARETTIC_API_KEY to an agent's key (sk_test_… or sk_live_…).";

export interface StdioProxyOptions {
  /** An agent's key. */
  apiKey: string;
  /** The server. Default: `ARETTIC_API_URL`, else http://127.0.0.1:8787. */
  baseUrl?: string | undefined;
  /** How long to wait for each answer. Default: five minutes. */
  timeoutMs?: number;
  /** Is given each line of the log. Default: standard error. */
  log?: (line: string) => void;
  /** To use in place of the global one. */
  fetch?: typeof fetch;
}

/** Any `Transport` of the MCP SDK fits. */
export interface McpTransport {
  start(): Promise<void>;
  send(message: unknown): Promise<void>;
  close(): Promise<void>;
}

export interface StdioProxy {
  /** Serves on stdin and stdout, or on `transport`. Rejects if the server refuses the key. */
  start(transport?: McpTransport): Promise<void>;
  close(): Promise<void>;
}

/** An MCP server with no tools of its own: it forwards to an Arettic server. */
export function createStdioProxy(options: StdioProxyOptions): StdioProxy {
  const { log = logToStderr } = options;
  const wire = new Wire({
    apiKey: agentKey(options.apiKey),
    baseUrl: options.baseUrl || process.env.ARETTIC_API_URL,
    timeoutMs: options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    fetch: options.fetch,
    headers: {
      Accept: "application/json, text/event-stream",
      "MCP-Protocol-Version": REVISION,
      "User-Agent": "arettic-mcp",
    },
  });
  let server: Server | undefined;
  return {
    async start(transport = new StdioServerTransport()) {
      server = forwardingServer(wire, await greeting(wire, log), log);
      await server.connect(transport);
    },
    async close() {
      await server?.close();
    },
  };
}

export function logToStderr(line: string): void {
  process.stderr.write(`arettic-mcp: ${line.replace(/\s+/g, " ")}\n`);
}

function agentKey(given: string | undefined): string {
  const key = given?.trim();
  if (!key) throw new TypeError(`There is no key. ${WHAT_TO_DO}`);
  if (key.startsWith("ok_")) throw new TypeError(`An org key cannot use the tools. ${WHAT_TO_DO}`);
  return key;
}

/** Checks the key. A server that is away is no reason not to start: it may be back for a call. */
async function greeting(wire: Wire, log: (line: string) => void) {
  const outcome = await ask<InitializeResult>(wire, {
    method: "initialize",
    params: { protocolVersion: REVISION, capabilities: {}, clientInfo: BRIDGE },
    timeoutMs: KEY_CHECK_TIMEOUT_MS,
  });
  if ("answer" in outcome) return outcome.answer;
  const { error } = outcome;
  if (error.code === "unauthenticated" || error.code === "forbidden") {
    throw new Error(`The server at ${wire.baseUrl} refused the key. ${WHAT_TO_DO}`, {
      cause: error,
    });
  }
  log(`${error.message} Starting anyway: the first call will try again.`);
  return undefined;
}

function forwardingServer(
  wire: Wire,
  upstream: InitializeResult | undefined,
  log: (line: string) => void,
): Server {
  const server = new Server(upstream?.serverInfo ?? BRIDGE, {
    capabilities: { tools: {} },
    instructions: upstream?.instructions,
  });
  // The error's message may quote what was sent, and inputs stay out of logs.
  server.onerror = ({ name }) => log(`A message could not be read or sent (${name}).`);
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) =>
    callTool(wire, params, { signal, log }),
  );
  server.setRequestHandler(ListToolsRequestSchema, async ({ method, params }, { signal }) => {
    const outcome = await askAgainIfCut<ListToolsResult>(wire, { method, params, signal }, { log });
    if ("answer" in outcome) return outcome.answer;
    const { message } = outcome.error;
    throw protocolError({
      code: ErrorCode.InternalError,
      message,
      data: envelopeOf(outcome.error),
    });
  });
  return server;
}
