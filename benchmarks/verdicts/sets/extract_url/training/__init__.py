"""Trains the models of `extract_url@v2`. Once that rule is released, they may not change."""
