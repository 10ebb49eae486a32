// Requests to the server's /mcp. It keeps no session, so each is one POST.

import { backoffMs, sleep } from "../../sdk/src/retries.js";
import type { Failure, Outcome, Wire } from "../../sdk/src/wire.js";

export const REVISION = "2025-11-25";

type Reply<T> = { result?: T; error?: { code: number; message: string; data?: unknown } };

export interface Request {
  method: string;
  params?: object;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** The MCP SDK sends a thrown error's `code`, `message` and `data` to the client as they are. */
export function protocolError({ code, message, data }: NonNullable<Reply<never>["error"]>): Error {
  return Object.assign(new Error(message), { code, data });
}

export async function ask<T>(wire: Wire, request: Request): Promise<Outcome<T>> {
  const { method, params, ...limits } = request;
  const body = { jsonrpc: "2.0", id: 1, method, params };
  const outcome = await wire.send<Reply<T>>({ method: "POST", path: "/mcp", body, ...limits });
  if (!("answer" in outcome)) return outcome;
  const { result, error } = outcome.answer;
  if (typeof error?.code === "number") throw protocolError(error);
  return result ? { answer: result } : wire.stranger(200);
}

/** Once more if the connection failed. `unknown` says whether either try may have been served. */
export async function askAgainIfCut<T>(
  wire: Wire,
  request: Request,
  { repeatable = true, log }: { repeatable?: boolean; log: (line: string) => void },
): Promise<Outcome<T> & { unknown?: boolean }> {
  const first = await ask<T>(wire, request);
  if ("answer" in first || !wasCut(first) || (first.unknown && !repeatable)) return first;
  log(`${first.error.message} Trying once more.`);
  await sleep(backoffMs(0), request.signal);
  const second = await ask<T>(wire, request);
  return first.unknown ? { ...second, unknown: true } : second;
}

function wasCut({ error }: Failure): boolean {
  return error.code === "connection_failed" && error.retryable && error.status !== 429;
}
