"""Buying credits by card."""
