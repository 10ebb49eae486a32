"""One input, from hold to receipt."""

from tests.support.callers import unique


def test_a_pass_is_charged_and_delivered(agent):
    email = unique()
    answer = agent.buy(input={"email": email})
    assert answer["status"] == "passed"
    assert answer["result"] == {"email": email, "status": "valid"}
    assert answer["charged"] == {"credits": "7", "usd": "0.007"}
    assert agent.balance() == {
        "paid": 100_000,
        "trial": 993,
        "total": 100_993,
        "held": 0,
        "spent": 7,
    }


def test_a_failed_check_costs_nothing_and_withholds_the_result(agent):
    before = agent.balance()
    answer = agent.buy(input={"email": unique("unknown")})
    assert (answer["status"], answer["reason"]) == ("failed", "status:unknown")
    assert "result" not in answer
    assert agent.receipt(answer)["items"][0]["result_hash"] is None
    assert agent.balance() == before
