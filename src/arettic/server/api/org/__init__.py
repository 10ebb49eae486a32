"""The org API: what an owner can do, for the org's own software."""

from arettic.server.api.org import agents, approvals, books, jobs, receipts, topups, webhooks

OPERATIONS = [
    operation
    for module in (agents, approvals, jobs, receipts, books, topups, webhooks)
    for operation in module.operation.all
]
