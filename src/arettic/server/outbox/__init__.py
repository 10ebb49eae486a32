"""Email and webhooks, written with the change that causes them and sent after it."""
