from collections import Counter

import pytest

from tests.model.sequences import missing_from, run_sequences

# Rounds start in turn from a new database and from the first release's.
SEQUENCES_A_ROUND = 3
MAX_ROUNDS = 6


@pytest.mark.slow
def test_the_server_keeps_the_same_ledger_as_the_model(fresh_database, engine):
    happened = Counter()
    # What a seed draws changes with the source, so a few sequences can miss a kind of event.
    for number in range(MAX_ROUNDS):
        happened += run_sequences(
            fresh_database,
            count=SEQUENCES_A_ROUND,
            from_seed=number,
            is_upgraded=number % 2 == 1,
        )
        if not missing_from(happened):
            break

    print(f"\n{engine}:", ", ".join(f"{n:,} {what}" for what, n in sorted(happened.items())))
    assert missing_from(happened) == []
