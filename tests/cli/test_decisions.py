import pytest


@pytest.fixture
def server(sqlite_server):
    return sqlite_server


@pytest.mark.parametrize(
    ("decision", "said"),
    [("uphold", "upheld: the org gets back 7 credits"), ("reject", "rejected: the charge stands")],
)
def test_deciding_a_dispute_says_what_became_of_the_charge(server, agent, decision, said):
    opened = agent.post("/v1/disputes", receipt_id=agent.buy()["receipt_id"], reason="bounced")
    assert said in server.cli("admin", "dispute", decision, opened["dispute_id"]).stdout
