import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import {
  CUT,
  json,
  page,
  REFUSED,
  refusal,
  SILENCE,
  script,
  skipSleeps,
} from "../../sdk/test/script.js";
import { createStdioProxy } from "../src/index.js";

const text = (body: unknown, isError = false) =>
  json({ result: { content: [{ type: "text", text: JSON.stringify(body) }], isError } });
const toolError = (code: string, retryable: boolean) =>
  text({ error: { code, message: "No.", retryable } }, true);
const PASSED = text({ status: "passed" });

/** The server is away at start-up, which must not stop the bridge. */
async function bridged(t: TestContext, steps: Parameters<typeof script>, timeoutMs?: number) {
  const { fetch, sent } = script(REFUSED, ...steps);
  const lines: string[] = [];
  const log = (line: string) => lines.push(line);
  const proxy = createStdioProxy({ apiKey: "sk_test_a", fetch, log, timeoutMs });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await proxy.start(far);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);
  t.after(() => proxy.close());
  skipSleeps(t);
  return {
    client,
    lines,
    calls: () => sent.slice(1).map(({ body }) => body.params?.arguments),
    async call(name: string, fields = {}) {
      const { content } = await client.callTool({ name, arguments: fields });
      return JSON.parse((content as [{ text: string }])[0].text);
    },
  };
}

test("a purchase without a key gets one, which its retry keeps", async (t) => {
  for (const unset of [undefined, null, "", " NULL ", "{}", {}, []]) {
    const { call, calls } = await bridged(t, [CUT, PASSED]);
    assert.equal((await call("execute", { idempotency_key: unset })).status, "passed");
    const [first, second] = calls();
    assert.match(first.idempotency_key, /^mcp-[0-9a-f-]{36}$/);
    assert.deepEqual(second, first);
    t.mock.restoreAll();
  }
});

test("the caller's own key is kept, and other tools get none", async (t) => {
  const { call, calls } = await bridged(t, [PASSED]);
  await call("execute", { idempotency_key: 0 });
  await call("get_balance");
  assert.deepEqual(calls(), [{ idempotency_key: 0 }, {}]);
});

for (const [code, steps] of Object.entries({
  connection_failed: [CUT, REFUSED],
  request_in_progress: [page(502), toolError("request_in_progress", true)],
  unauthenticated: [CUT, refusal(401, "unauthenticated", { retryable: false })],
  internal_error: [toolError("internal_error", true)],
  timeout: [SILENCE],
})) {
  test(`a purchase in doubt that ends in ${code} gives its key`, async (t) => {
    const { call, calls } = await bridged(t, steps, 10);
    const { error } = await call("execute");
    assert.deepEqual([error.code, calls().length], [code, steps.length]);
    assert.equal(error.idempotency_key, calls()[0].idempotency_key);
    assert.match(error.message, new RegExp(`is unknown.*"${error.idempotency_key}"`));
  });
}

test("a purchase that never left is not called unknown", async (t) => {
  const { error } = await (await bridged(t, [REFUSED])).call("execute");
  assert.match(error.idempotency_key, /^mcp-/);
  assert.doesNotMatch(error.message, /unknown/);
});

test("a refusal passes through unchanged", async (t) => {
  const { call } = await bridged(t, [toolError("price_above_max", false)]);
  const error = { code: "price_above_max", message: "No.", retryable: false };
  assert.deepEqual(await call("execute"), { error });
});

test("a dispute is sent again only if it never arrived", async (t) => {
  const { call, calls } = await bridged(t, [REFUSED, PASSED, CUT]);
  assert.equal((await call("open_dispute")).status, "passed");
  assert.match((await call("open_dispute")).error.message, /may have been opened/);
  assert.equal(calls().length, 3);
});

test("a rate limit is not retried, and says how long to wait", async (t) => {
  const limited = refusal(429, "rate_limited", { retry_after_seconds: 7 });
  const { call, calls } = await bridged(t, [limited]);
  assert.equal((await call("get_balance")).error.retry_after_seconds, 7);
  assert.equal(calls().length, 1);
});

test("the list is retried once, and then fails with the cause", async (t) => {
  const { client } = await bridged(t, [CUT, json({ result: { tools: [] } }), REFUSED]);
  assert.deepEqual(await client.listTools(), { tools: [] });
  await assert.rejects(client.listTools(), /Could not reach/);
});

test("a JSON-RPC error passes through, and other JSON is no answer", async (t) => {
  const failing = json({ error: { code: -32602, message: "Invalid." } });
  const { call } = await bridged(t, [failing, json({ hello: "world" })]);
  await assert.rejects(call("get_balance"), { message: "MCP error -32602: Invalid." });
  assert.equal((await call("get_balance")).error.code, "connection_failed");
});

test("when the client stops waiting for a purchase, the log has its key", async (t) => {
  const stop = new AbortController();
  const givingUp: typeof SILENCE = (init) => {
    setImmediate(() => stop.abort());
    return SILENCE(init);
  };
  const { client, calls, lines } = await bridged(t, [givingUp]);
  await assert.rejects(client.callTool({ name: "execute" }, undefined, { signal: stop.signal }));
  await new Promise(setImmediate);
  assert.ok(lines.at(-1)?.includes(calls()[0].idempotency_key));
});
