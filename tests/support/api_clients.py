"""An org and its agents, as tests use them: over HTTP."""

import uuid

import httpx

from arettic.server.accounts.agents import NewAgent, create_agent
from arettic.server.ledger.funding import grant_credits
from tests.support.waiting import wait_until


def unique(trigger="ada"):
    """An address that no other test uses. The sandbox vendors act on the words of `trigger`."""
    return f"{trigger}.{uuid.uuid4().hex[:10]}@acme.test"


def emails(*triggers):
    """A batch for a verifier: an input for each trigger."""
    return [{"email": unique(trigger)} for trigger in triggers]


def credits(amount):
    return int(amount["credits"])


def error_code(response):
    return response.json()["error"]["code"]


def http_client(url, key=None):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    # Everything is plain HTTP on loopback, and loading the trusted certificates is slow.
    return httpx.Client(base_url=url, headers=headers, timeout=120, verify=False)


class Caller:
    """`get` and `post` give the answer of a request that is not refused."""

    def get(self, path, **query):
        return self._body(self.http.get(path, params=query))

    def post(self, path, **fields):
        return self._body(self.http.post(path, json=fields))

    @staticmethod
    def _body(response):
        assert response.is_success, response.text
        return response.json()


class Agent(Caller):
    def __init__(self, org, agent_id, key, url):
        self.org, self.id, self.key = org, agent_id, key
        self.http = org.server.closing(http_client(url, key))

    def at(self, node):
        """The same agent, talking to another node."""
        return Agent(self.org, self.id, self.key, node.url)

    def execute(self, tool_id="hunter-verify-email", **fields):
        """The HTTP response. With no `input` or `inputs` it verifies an address that passes."""
        if not fields.keys() & {"input", "inputs"}:
            fields["input"] = {"email": unique()}
        return self.http.post("/v1/execute", json={"tool_id": tool_id, **fields})

    def buy(self, tool_id="hunter-verify-email", **fields):
        """The answer of a request that is not refused."""
        return self._body(self.execute(tool_id, **fields))

    def balance(self):
        """`paid`, `trial`, `total`, `held` and this month's `spent`, as numbers."""
        answer = self.get("/v1/balance")
        amounts = answer["org_balance"] | {"spent": answer["agent_spent_month"]}
        return {name: credits(amount) for name, amount in amounts.items()}

    def receipt(self, answer):
        return self.get(f"/v1/receipts/{answer['receipt_id']}")

    def wait_for_job(self, queued):
        def ended():
            job = self.get(f"/v1/jobs/{queued['job_id']}")
            return job if job["finished_at"] else None

        return wait_until(ended, seconds=120, sweep_at_once=False)


class Org(Caller):
    def __init__(self, server, org_id, key, owner):
        self.server, self.id, self.key, self.owner = server, org_id, key, owner
        self.http = server.closing(http_client(server.url, key))

    def agent(self, mode="live", name="Scout", **limits):
        request = NewAgent(name=name, mode=mode, **limits)
        with self.server.store.transaction() as tx:
            agent, key = create_agent(tx, org_id=self.id, request=request, actor="test")
        return Agent(self, agent.id, key, self.server.url)

    def agent_with_policy(self, mode="live", **policy):
        """Made over the org API, which knows the server's tools."""
        made = self.post("/v1/org/agents", name="Kept in", mode=mode, **policy)
        return Agent(self, made["agent_id"], made["key"], self.server.url)

    def change(self, agent, **fields):
        return self._body(self.http.patch(f"/v1/org/agents/{agent.id}", json=fields))

    def credit(self, amount):
        with self.server.store.transaction() as tx:
            grant_credits(tx, org_id=self.id, credits=amount, actor="test")
