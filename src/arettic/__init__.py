"""Arettic: buy data, and pay only for results that pass a published check."""
