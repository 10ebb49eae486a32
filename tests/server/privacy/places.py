"""Every column that holds text or a sealed value, by what it can say about a person.

Ids and hashes are left out: they are made by the server, and no text can be read from them. A test
fails until a new column is entered here. `docs/personal-data.md` says the same for users.
"""

from collections.abc import Callable

from arettic.server.privacy import in_files, in_purchases, in_records, in_sheets
from arettic.server.privacy.scope import Scope

# By the step of an erasure that takes the person out of them.
ERASED: dict[Callable[[Scope], object], str] = {
    in_purchases.erase_from_purchases: """
        attempts.sealed_input attempts.sealed_result purchases.sealed_salt
    """,
    in_purchases.erase_from_pages: "stored_wholes.sealed_whole",
    in_sheets.erase_from_sheets: """
        sheets.sealed_plan sheets.sealed_request sheet_pages.sealed_rows
        sheet_lookups.sealed_lookup sheet_file_parts.sealed_content
    """,
    in_files.erase_from_drafts: "sheet_uploads.sealed_setup sheet_upload_parts.sealed_content",
    in_records.erase_from_approvals: "approvals.sealed_samples approvals.decision_note",
    in_records.erase_from_disputes: "disputes.evidence disputes.decision_note",
    in_records.erase_from_patterns: "mail_domains.sealed_facts",
    in_records.erase_from_the_servers_lists: """
        emails.sealed_message waitlist.email waitlist.note invitations.email sign_in_links.email
    """,
}

# The operator's erasure blanks these last, and the entry holds by its hashes.
OPT_OUT_LIST = "opt_outs.email opt_outs.name opt_outs.profile"

# These name the people who use the server. They are kept, as a record of who did what.
ACCOUNTS = """
    people.email invitations.invited_by approvals.decided_by approval_links.email
    oauth_connections.approved_by changes.actor changes.subject changes.detail
"""

# An org names its own things with these. They are not searched, and must not name a lead: a
# receipt never changes, and without its idempotency key a repeat would be charged again.
NAMES_CHOSEN_BY_AN_ORG = """
    orgs.name agents.name api_keys.name oauth_clients.name oauth_clients.sealed_registration
    oauth_connections.redirect_uri webhooks.url webhooks.sealed_url
    purchases.idempotency_key sheets.idempotency_key
    purchases.label sheets.label receipts.label label_usage.label
"""

SECRETS = """
    keyring.wrapped_keys vendor_keys.sealed_key webhooks.sealed_secret api_keys.hint
    oauth_connections.code_challenge
"""

# The server writes these from its own words, figures and hashes. None quotes an input or a result.
NO_PERSONAL_DATA = """
    agents.mode agents.allowed_task_types agents.allowed_tools allowances.expected_key
    approvals.reason approvals.state approvals.budget_period
    attempts.provider attempts.pricing_mode attempts.region attempts.state attempts.status
    attempts.reason attempts.remarks attempts.reused_from attempts.verified_by
    benchmark_tallies.region benchmark_tallies.tally counters.name daily_calls.region
    daily_calls.tally changes.action disputes.reason disputes.status hang_ups.idempotency_key
    invitations.role keyring.public_key memberships.role oauth_connections.resource
    opt_out_hashes.digest org_pauses.paused_by orgs.plan
    purchases.substituted_for purchases.task_type purchases.check_version purchases.plan
    purchases.month purchases.lease purchases.ending purchases.waiting_for receipts.document
    reversals.kind sales_stops.reason scorekeeper.week scores.region scores.week scores.inputs
    sheets.status sheets.report sheets.lease sheets.waiting_for sheets.message
    sign_in_links.destination tool_states.cost tool_states.paused_by topups.checkout_url
    topups.status transfers.kind transfers.source transfers.target transfers.reference
    vendor_calls.owner vendor_demand.wanted vendor_health.owner vendor_health.vendor
    vendor_health.fingerprint vendor_health.state vendor_health.mailed_state
    vendor_health.credits_left vendor_keys.owner vendor_keys.vendor vendor_settings.vendor
    vendor_settings.fingerprint wallets.recent_trial_holds webhook_deliveries.event
    webhook_deliveries.sealed_body webhook_deliveries.status webhook_deliveries.last_error
    webhook_deliveries.history webhooks.disabled_reason webhooks.format
"""


def listed_columns() -> list[str]:
    others = OPT_OUT_LIST, ACCOUNTS, NAMES_CHOSEN_BY_AN_ORG, SECRETS, NO_PERSONAL_DATA
    return " ".join([*ERASED.values(), *others]).split()
