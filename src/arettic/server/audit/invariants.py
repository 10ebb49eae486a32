"""One query for each invariant, which finds the rows that break it.

The queries are plain SQL that shares no code with the purchase path, so a bug there cannot also be
present here and hide itself.
"""

from collections.abc import Mapping

from sqlalchemy import text

from arettic.server.store import Tx

MAX_SHOWN_EACH = 10


def _differing(*sides: str) -> str:
    """The keys whose amounts on the first side are not the sum of those on the others."""
    signed = " UNION ALL ".join(
        f"SELECT {'' if position == 0 else '-'}amount AS amount, subject FROM ({side}) AS side"
        for position, side in enumerate(sides)
    )
    return f"SELECT subject FROM ({signed}) AS both_sides GROUP BY subject HAVING SUM(amount) <> 0"


# These read only running totals, top-ups and open purchases, so they stay quick as history grows.
OF_TOTALS = {
    "credited + refunded is not available + held + captured + clawed back, for org": """
        SELECT org_id FROM wallets
        WHERE credited + refunded <> trial + paid + held + captured + clawed_back
    """,
    "what is held is not the price of the open attempts, for org": _differing(
        "SELECT org_id AS subject, held AS amount FROM wallets",
        "SELECT org_id AS subject, price AS amount FROM attempts WHERE state <> 'ended'"
        " AND purchase_id IN (SELECT id FROM purchases WHERE finished_at IS NULL)",
    ),
    "the agents' spend is not the captures and holds less the refunds, for org": _differing(
        "SELECT org_id AS subject, captured + held - refunded AS amount FROM wallets",
        # The name is `spend:`, the agent's id, and the month. `;` is the character after `:`.
        "SELECT agents.org_id AS subject, used AS amount FROM counters"
        " JOIN agents ON agents.id = SUBSTR(counters.name, 7, 36)"
        " WHERE counters.name > 'spend:' AND counters.name < 'spend;'",
    ),
    "what was clawed back is not its top-ups' clawbacks, for org": _differing(
        "SELECT org_id AS subject, clawed_back AS amount FROM wallets",
        "SELECT org_id AS subject, clawed_back AS amount FROM topups",
    ),
    "a paid top-up does not have exactly one payment, or an unpaid one has, for top-up": _differing(
        "SELECT id AS subject, 1 AS amount FROM topups WHERE status = 'paid'",
        "SELECT topup_id AS subject, 1 AS amount FROM payments WHERE topup_id IS NOT NULL",
    ),
    # A cent is 10 credits, and no more can be clawed back than was bought.
    "a payer has more back than was clawed back, for top-up": """
        SELECT topups.id FROM topups JOIN payments ON payments.topup_id = topups.id
        JOIN reversals ON reversals.payment_id = payments.id
        WHERE reversals.took_money AND topups.clawed_back < topups.credits
        GROUP BY topups.id, topups.clawed_back HAVING topups.clawed_back < 10 * SUM(reversals.cents)
    """,
    "a freeze does not match the chargebacks that are open, for org": _differing(
        "SELECT org_id AS subject, open_chargebacks AS amount FROM wallets",
        "SELECT org_id AS subject, 1 AS amount FROM topups"
        " JOIN payments ON payments.topup_id = topups.id"
        " JOIN reversals ON reversals.payment_id = payments.id WHERE reversals.is_open",
    ),
}

# These hold for each purchase by itself, so they can be checked on a few purchases at a time.
OF_PURCHASES = {
    "the ledger's holds are not the attempts' prices, for purchase": _differing(
        "SELECT reference AS subject, credits AS amount FROM transfers WHERE kind = 'hold'",
        "SELECT purchase_id AS subject, price AS amount FROM attempts",
    ),
    "the ledger's captures are not the attempts' charges, for purchase": _differing(
        "SELECT reference AS subject, credits AS amount FROM transfers WHERE kind = 'capture'",
        "SELECT purchase_id AS subject, charged AS amount FROM attempts",
    ),
    "a hold did not end exactly once, for purchase": _differing(
        "SELECT reference AS subject, credits AS amount FROM transfers WHERE kind = 'hold'",
        "SELECT reference AS subject, credits AS amount FROM transfers WHERE source = 'held'",
        "SELECT id AS subject, held_trial + held_paid AS amount FROM purchases",
    ),
    "trial credits did not go back as trial credits, for purchase": _differing(
        "SELECT reference AS subject, credits AS amount FROM transfers WHERE source = 'trial'",
        "SELECT reference AS subject, credits AS amount FROM transfers"
        " WHERE kind = 'release' AND target = 'trial'",
        "SELECT purchase_id AS subject, charged_trial AS amount FROM attempts",
        "SELECT id AS subject, held_trial AS amount FROM purchases",
    ),
    "a purchase ended without its receipt, or has one too early": """
        SELECT purchases.id FROM purchases LEFT JOIN receipts ON receipts.id = purchases.id
        WHERE (purchases.finished_at IS NULL) <> (receipts.id IS NULL)
    """,
    "a receipt's charge is not the ledger's, for receipt": _differing(
        "SELECT reference AS subject, credits AS amount FROM transfers WHERE kind = 'capture'",
        "SELECT id AS subject, charged AS amount FROM receipts",
        "SELECT id AS subject, charged AS amount FROM purchases WHERE finished_at IS NULL",
    ),
    "an input was charged more than once, for purchase": """
        SELECT purchase_id FROM attempts WHERE charged > 0
        GROUP BY purchase_id, item_index HAVING COUNT(*) > 1
    """,
    "a failed check was charged, or its free result was kept, for execution": """
        SELECT id FROM attempts WHERE status = 'failed' AND (
            (charged > 0 AND pricing_mode <> 'per_call')
            OR (charged = 0 AND (sealed_result IS NOT NULL OR result_hash IS NOT NULL))
        )
    """,
}

# The invariants ask only whether a result is stored, so its length stands in for it.
_RECEIPTS_AND_ATTEMPTS = """
    receipts AS MATERIALIZED (
        SELECT id, charged FROM {real}receipts WHERE id IN (SELECT id FROM purchases)
    ),
    attempts AS MATERIALIZED (
        SELECT id, purchase_id, item_index, state, status, pricing_mode, price, charged,
            charged_trial, result_hash, LENGTH(sealed_result) AS sealed_result
        FROM {real}attempts WHERE purchase_id IN (SELECT id FROM purchases)
    )
"""

# These read the whole history, so only the full audit checks them.
OF_HISTORY = {
    "an attempt is open after its purchase has ended, for execution": """
        SELECT id FROM attempts WHERE state <> 'ended'
        AND purchase_id NOT IN (SELECT id FROM purchases WHERE finished_at IS NULL)
    """,
    "the ledger's refunds are not the upheld disputes' charges, for dispute": _differing(
        "SELECT reference AS subject, credits AS amount FROM transfers WHERE kind = 'refund'",
        "SELECT id AS subject, charged AS amount FROM disputes WHERE status = 'upheld'",
    ),
    "the ledger's credits are not the paid top-ups', for top-up": _differing(
        "SELECT reference AS subject, credits AS amount FROM transfers WHERE kind = 'topup'",
        "SELECT id AS subject, credits AS amount FROM topups WHERE status = 'paid'",
    ),
    "the ledger's clawbacks less its restorations are not the top-up's, for top-up": _differing(
        "SELECT reference AS subject, credits AS amount FROM transfers WHERE kind = 'clawback'",
        "SELECT reference AS subject, credits AS amount FROM transfers WHERE kind = 'restore'",
        "SELECT id AS subject, clawed_back AS amount FROM topups",
    ),
    "a month's spend is not its captures and holds less its refunds, for": _differing(
        "SELECT name AS subject, used AS amount FROM counters WHERE name LIKE 'spend:%'",
        "SELECT 'spend:' || agent_id || ':' || month AS subject,"
        " charged + held_trial + held_paid AS amount FROM purchases",
        "SELECT 'spend:' || agent_id || ':' || month AS subject, -credits AS amount"
        " FROM refunds JOIN purchases ON purchases.id = refunds.receipt_id",
    ),
    "a day's spend is not its captures and holds less its refunds, for": _differing(
        "SELECT name AS subject, used AS amount FROM counters WHERE name LIKE 'day_spend:%'",
        "SELECT 'day_spend:' || agent_id || ':' || (created_at / 86400000) AS subject,"
        " charged + held_trial + held_paid AS amount FROM purchases",
        "SELECT 'day_spend:' || agent_id || ':' || (created_at / 86400000) AS subject,"
        " -credits AS amount FROM refunds JOIN purchases ON purchases.id = refunds.receipt_id",
    ),
}


def breaches_among_purchases(tx: Tx, scope: str, **parameters: str | int) -> list[str]:
    """`scope` is a WITH clause that limits `purchases` and `transfers` to a few purchases' rows.

    It reuses the tables' names, so it says `{real}purchases` for the real table.
    """
    scope = f"{scope}, {_RECEIPTS_AND_ATTEMPTS}".format(real="" if tx.is_postgresql else "main.")
    return breaches(tx, OF_PURCHASES, scope=scope, **parameters)


def breaches(
    tx: Tx, /, queries: Mapping[str, str], *, scope: str = "", **parameters: str | int
) -> list[str]:
    """`scope` is a WITH clause that redefines the tables, to limit the queries to some rows."""
    findings = " UNION ALL ".join(
        f"SELECT {number} AS invariant, found.* FROM ({query} LIMIT {MAX_SHOWN_EACH}) AS found"
        for number, query in enumerate(queries.values())
    )
    broken = list(queries)
    rows = tx.execute(text(f"{scope} {findings}"), parameters)
    return [f"{broken[number]} {subject}" for number, subject in rows]
