// A scripted network, and a clock that skips every short sleep.

import type { TestContext } from "node:test";

type Step = (init: RequestInit) => Response | Promise<Response>;

export const json =
  (body: unknown, status = 200): Step =>
  () =>
    new Response(JSON.stringify(body), { status });

export const refusal = (status: number, code: string, more = {}): Step =>
  json({ error: { code, message: "No.", doc_url: "/docs", retryable: true, ...more } }, status);

export const page =
  (status: number): Step =>
  () =>
    new Response("<h1>A proxy</h1>", { status });

export const broken =
  (code: string): Step =>
  () => {
    throw new TypeError("fetch failed", { cause: Object.assign(new Error(code), { code }) });
  };

export const CUT = broken("UND_ERR_SOCKET");
export const REFUSED = broken("ECONNREFUSED");
export const SILENCE: Step = ({ signal }) =>
  new Promise((_, reject) => signal?.addEventListener("abort", () => reject(signal.reason)));

/** The last step repeats for ever. */
export function script(...steps: Step[]) {
  // biome-ignore lint/suspicious/noExplicitAny: a test reads whatever was sent.
  const sent: { url: string; body: any }[] = [];
  const fetch: typeof globalThis.fetch = async (url, init = {}) => {
    const step = steps[Math.min(sent.length, steps.length - 1)] as Step;
    sent.push({ url: String(url), body: init.body && JSON.parse(String(init.body)) });
    return step(init);
  };
  return { fetch, sent };
}

/** Timers under a minute fire at once, and move the date. Gives the list of their lengths. */
export function skipSleeps(t: TestContext): number[] {
  const slept: number[] = [];
  const real = setTimeout;
  t.mock.method(Date, "now", () => slept.reduce((sum, ms) => sum + ms, 0));
  t.mock.method(globalThis, "setTimeout", (wake: () => void, ms: number) => {
    if (ms >= 60_000) return real(wake, ms);
    slept.push(ms);
    return real(wake, 0);
  });
  return slept;
}
