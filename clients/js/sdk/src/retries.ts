// One call to the API, sent again where that is safe.

import { type AretticApiError, advise } from "./error.js";
import { type Exchange, NO_VERDICT, type Wire } from "./wire.js";

const FIRST_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 8_000;
// The rate limit's window. A longer wait is for the caller to choose.
const MAX_RETRY_AFTER_SECONDS = 60;
// Longer than the server takes to recover a purchase from a node that died.
const IN_PROGRESS_PATIENCE_MS = 300_000;

export interface Call extends Exchange {
  /** False if it may not be sent again unless it is known not to have arrived. */
  repeatable?: boolean;
  idempotencyKey?: string;
}

export async function send<T>(wire: Wire, call: Call, maxRetries: number): Promise<T> {
  const { repeatable = true } = call;
  let inDoubt = false;
  let retries = 0;
  let polls = 0;
  let waitedMs = 0;
  for (;;) {
    const outcome = await wire.send<T>(call);
    if ("answer" in outcome) return outcome.answer;
    const { error, unknown } = outcome;
    inDoubt ||= unknown;
    let waitMs: number | undefined;
    if (error.code === "request_in_progress") {
      inDoubt = true;
      if (!error.jobId && waitedMs <= IN_PROGRESS_PATIENCE_MS) waitMs = backoffMs(polls++);
    } else if (retries < maxRetries && (repeatable || !unknown)) {
      waitMs = waitBeforeRetry(error, retries++);
    }
    if (waitMs === undefined) throw withAdvice(error, call, inDoubt);
    waitedMs += waitMs;
    await sleep(waitMs, call.signal);
  }
}

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** Doubles, with jitter so that many clients do not come back together. */
export function backoffMs(retries: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** retries, MAX_BACKOFF_MS) * (1 - Math.random() / 4);
}

function waitBeforeRetry(error: AretticApiError, retries: number): number | undefined {
  const { code, retryable, retryAfterSeconds } = error;
  if (!retryable || !(NO_VERDICT.has(code) || code === "rate_limited")) return undefined;
  if (retryAfterSeconds === undefined) return backoffMs(retries);
  return retryAfterSeconds > MAX_RETRY_AFTER_SECONDS ? undefined : retryAfterSeconds * 1000;
}

function withAdvice(error: AretticApiError, call: Call, inDoubt: boolean): AretticApiError {
  error.idempotencyKey = call.idempotencyKey;
  if (!inDoubt) return error;
  if (call.idempotencyKey && (error.retryable || NO_VERDICT.has(error.code))) {
    advise(
      error,
      "The outcome of the purchase is unknown. To find out without paying twice, send the same " +
        `request again with idempotencyKey "${call.idempotencyKey}".`,
    );
  } else if (call.repeatable === false) {
    advise(error, "The outcome is unknown: the request may have been carried out.");
  }
  return error;
}
