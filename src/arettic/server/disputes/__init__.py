"""Challenges to charged results."""
