"""Purchases that wait for an owner."""
