// Forwards a tool call so that no failure on the way can make the org pay twice.

import { randomUUID } from "node:crypto";
import type { CallToolRequest, CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { AretticApiError } from "../../sdk/src/error.js";
import type { ErrorDetail } from "../../sdk/src/types.js";
import { jsonObject, NO_VERDICT, type Wire } from "../../sdk/src/wire.js";
import { askAgainIfCut } from "./upstream.js";

// What a model writes for an option that it does not mean to set. The server reads these as no key.
const UNSET = /^(|null|\{\}|\[\])$/i;

type Envelope = { error: Partial<ErrorDetail> & { idempotency_key?: string } };

export async function callTool(
  wire: Wire,
  { name, arguments: given }: CallToolRequest["params"],
  { signal, log }: { signal: AbortSignal; log: (line: string) => void },
): Promise<CallToolResult> {
  const key = name === "execute" ? keyFor(given?.idempotency_key) : undefined;
  const params = {
    name,
    arguments: key === undefined ? given : { ...given, idempotency_key: key },
  };
  const repeatable = name !== "open_dispute";
  if (key !== undefined) {
    signal.addEventListener("abort", () =>
      log(`The client stopped waiting. The purchase has idempotency_key ${JSON.stringify(key)}.`),
    );
  }
  const request = { method: "tools/call", params, signal };
  const outcome = await askAgainIfCut<CallToolResult>(wire, request, { repeatable, log });
  const result = "answer" in outcome ? outcome.answer : toolError(envelopeOf(outcome.error));
  const envelope = envelopeIn(result);
  if (!envelope) return result;

  const { error } = envelope;
  const noVerdict = NO_VERDICT.has(String(error.code));
  const unknown = outcome.unknown || ("answer" in outcome && noVerdict);
  if (key !== undefined && (unknown || error.retryable)) {
    error.idempotency_key = String(key);
    if (unknown) error.message += " The outcome of the purchase is unknown.";
    error.message +=
      " To try again without paying twice, repeat the call with idempotency_key " +
      `"${error.idempotency_key}".`;
  } else if (unknown && !repeatable) {
    error.message += " The outcome is unknown: the dispute may have been opened.";
  } else {
    return result;
  }
  return toolError(envelope);
}

/** As the API would write it. */
export function envelopeOf(error: AretticApiError): Envelope {
  const { code, message, docUrl, retryable, retryAfterSeconds } = error;
  return {
    error: { code, message, doc_url: docUrl, retryable, retry_after_seconds: retryAfterSeconds },
  };
}

function keyFor(given: unknown): unknown {
  const text = typeof given === "string" ? given.trim() : JSON.stringify(given ?? null);
  return UNSET.test(text) ? `mcp-${randomUUID()}` : given;
}

/** None for an answer, or for a protocol error, which is a plain sentence. */
function envelopeIn({ isError, content }: CallToolResult): Envelope | undefined {
  const body = isError && content[0]?.type === "text" ? jsonObject(content[0].text) : undefined;
  return body?.error ? (body as Envelope) : undefined;
}

function toolError(envelope: Envelope): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(envelope) }], isError: true };
}
