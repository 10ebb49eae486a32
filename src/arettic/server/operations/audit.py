"""Audits the books from outside: one query a law, each finding the rows that break it.

The queries are plain SQL that shares no code with the purchase path, so that a bug there cannot
hide itself here.
"""

from sqlalchemy import text

from arettic.server.store import Tx

MAX_SHOWN_A_LAW = 10

# A transfer's two entries. The accounts that credits enter through count upwards as they give.
_ENTRIES = """
    SELECT org_id, number, target AS account, credits AS change, target_balance AS balance
    FROM transfers
    UNION ALL
    SELECT org_id, number, source,
        CASE WHEN source IN ('credited', 'refunded') THEN credits ELSE -credits END, source_balance
    FROM transfers
"""
_ACCOUNTS = ("credited", "refunded", "trial", "paid", "held", "captured", "clawed_back")
_BALANCES = " UNION ALL ".join(
    f"SELECT org_id, '{account}' AS account, {account} AS balance FROM wallets"
    for account in _ACCOUNTS
)


def _differing(*sides: str) -> str:
    """The keys whose amounts on the first side are not the sum of those on the others."""
    signed = " UNION ALL ".join(
        f"SELECT {'' if position == 0 else '-'}amount AS amount, subject FROM ({side}) AS side"
        for position, side in enumerate(sides)
    )
    return f"SELECT subject FROM ({signed}) AS both_sides GROUP BY subject HAVING SUM(amount) <> 0"


LAWS = {
    "credited + refunded is not available + held + captured + clawed back, for org": """
        SELECT org_id FROM wallets
        WHERE credited + refunded <> trial + paid + held + captured + clawed_back
    """,
    "a balance is not the sum of its ledger entries, for account": _differing(
        f"SELECT org_id || ' ' || account AS subject, balance AS amount FROM ({_BALANCES}) AS b",
        f"SELECT org_id || ' ' || account AS subject, change AS amount FROM ({_ENTRIES}) AS e",
    ),
    "a ledger entry does not follow from the one before, at transfer": f"""
        SELECT org_id || ' #' || number FROM (
            SELECT org_id, number, balance,
                SUM(change) OVER (PARTITION BY org_id, account ORDER BY number) AS running
            FROM ({_ENTRIES}) AS entries
        ) AS chain WHERE balance <> running
    """,
    "the ledger has lost or gained rows, for org": _differing(
        "SELECT org_id AS subject, transfer_count AS amount FROM wallets",
        "SELECT org_id AS subject, COUNT(*) AS amount FROM transfers GROUP BY org_id",
    ),
    "what is held is not the price of the open attempts, for org": _differing(
        "SELECT org_id AS subject, held AS amount FROM wallets",
        "SELECT org_id AS subject, price AS amount FROM attempts WHERE state <> 'ended'",
    ),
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
    "a freeze does not match the chargebacks that are open, for org": _differing(
        "SELECT org_id AS subject, open_chargebacks AS amount FROM wallets",
        "SELECT org_id AS subject, 1 AS amount FROM topups"
        " JOIN payments ON payments.topup_id = topups.id"
        " JOIN reversals ON reversals.payment_id = payments.id WHERE reversals.is_open",
    ),
    "a month's spend is not its captures and holds less its refunds, for": _differing(
        "SELECT name AS subject, used AS amount FROM counters WHERE name LIKE 'spend:%'",
        "SELECT 'spend:' || agent_id || ':' || month AS subject,"
        " charged + held_trial + held_paid AS amount FROM purchases",
        "SELECT 'spend:' || agent_id || ':' || month AS subject, -credits AS amount"
        " FROM refunds JOIN purchases ON purchases.id = refunds.receipt_id",
    ),
}


def find_problems(tx: Tx) -> list[str]:
    """Reads everything, so give it a snapshot: that holds up no purchase."""
    if tx.is_postgresql:
        tx.execute(text("SET LOCAL enable_seqscan = on"))
    return [
        f"{broken} {subject}"
        for broken, query in LAWS.items()
        for subject in tx.execute(text(f"{query} LIMIT {MAX_SHOWN_A_LAW}")).scalars()
    ]
