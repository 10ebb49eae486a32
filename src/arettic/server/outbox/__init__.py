"""Email and webhooks, written with the change that causes them and sent after it."""

from arettic.server.outbox.write import Event, emit, send_email

__all__ = ["Event", "emit", "send_email"]
