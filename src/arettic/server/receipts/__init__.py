"""Signed records of purchases, and the refunds that stand beside them."""
