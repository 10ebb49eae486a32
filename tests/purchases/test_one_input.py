"""One input, from hold to receipt."""

from tests.support.callers import credits, error_code, unique


def test_a_pass_is_charged_and_delivered(agent):
    email = unique()
    answer = agent.buy(input={"email": email})
    assert answer["status"] == "passed"
    assert answer["result"] == {"email": email, "status": "valid"}
    assert answer["charged"] == {"credits": "7", "usd": "0.007"}
    assert agent.balance() == {"paid": 100_000, "trial": 993, "total": 100_993, "held": 0, "spent": 7}


def test_a_failed_check_costs_nothing_and_withholds_the_result(agent):
    before = agent.balance()
    answer = agent.buy(input={"email": unique("unknown")})
    assert (answer["status"], answer["reason"]) == ("failed", "status:unknown")
    assert "result" not in answer
    assert agent.receipt(answer)["items"][0]["result_hash"] is None
    assert agent.balance() == before


def test_smoke(agent):
    a = agent.buy(inputs=[{"email": unique()} for _ in range(30)])
    print(agent.wait_for_job(a)["summary"])
    e = unique("unknown.hunter")
    print(agent.buy(input={"email": e}, fallback=True, max_tools=3, idempotency_key="a"))
    print(agent.buy(input={"email": e}, fallback=True, idempotency_key="a"))
    r = agent.buy(inputs=[{"email": e}, {"email": "x"}] + [{"email": "b@acme.test"}] * 2, reuse=True, skip_invalid=True)
    print(r, agent.receipt(r))
    print(agent.post("/v1/disputes", receipt_id=r["receipt_id"], item_index=0, reason="bounced"[:] ) if 0 else "")
    print(agent.buy("hunter-find-email", input={"full_name": "Ada Byron", "domain": "acme.test"}))
    print(agent.org.agent(threshold=1).buy())
    print(agent.org.agent("test").buy())
    print(agent.get("/v1/jobs"), agent.get("/v1/receipts"), len(agent.get("/openapi.json")))
