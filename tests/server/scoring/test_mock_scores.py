"""The mocks are scored at first start, by running their cases."""

from datetime import UTC, datetime, timedelta

import pytest

from arettic.rules import TASK_TYPES


def test_the_mock_finder_is_recommended_with_its_measured_score(org):
    today = datetime.now(UTC).date()

    answer = org.agent("test").post("/v1/recommend", task_type="find_email")

    assert answer["options"][0].pop("p50_latency_ms") < 1000
    assert answer == {
        "task_type": "find_email",
        "region": "GLOBAL",
        "sort": "score",
        "test_mode": True,
        "formula_version": "v1",
        "ranking": "score, then price when scores are within 2 points; "
        "purchasability never changes rank",
        "options": [
            {
                "tool_id": "mock-find-email",
                "name": "Mock Email Finder",
                "provider": "Arettic Mock Provider",
                "score": 56.53,
                "score_week": str(today - timedelta(days=today.weekday())),
                "score_inputs": {
                    "A": 0.4902,
                    "S": 0.5958,
                    "P": 0.4902,
                    "R": 0.7225,
                    "L": 1,
                    "D": 0,
                },
                "sample_size": 10,
                "price_per_success": {"credits": "38", "usd": "0.038"},
                "success_rate": 0.5958,
                "pass_rule": "find_email@v2",
                "purchasable": True,
                "regions": ["GLOBAL", "US"],
            }
        ],
    }


@pytest.mark.parametrize("task_type", TASK_TYPES)
def test_each_mock_shows_the_benchmark_behind_its_score(sqlite_server, task_type):
    answer = sqlite_server.http.get(f"/v1/tools/mock-{task_type.replace('_', '-')}").json()

    benchmark = answer["latest_benchmark"]
    assert [benchmark[name] for name in ("cases", "correct", "passed", "errors")] == [10, 8, 9, 0]
    assert [(score["region"], score["score"]) for score in answer["scores"]] == [("GLOBAL", 56.53)]
    assert answer["score_history"] == answer["scores"]


@pytest.mark.slow
def test_a_later_start_does_not_run_the_cases_again(own_server, new_database, engine):
    server = own_server(database=new_database(engine))
    first = server.http.get("/v1/tools/mock-web-search").json()

    server.node.stop()
    server.node.start()

    assert server.http.get("/v1/tools/mock-web-search").json() == first
