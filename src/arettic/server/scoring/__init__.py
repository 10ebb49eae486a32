"""Scores, recommendations, and what is decided from tools' track records."""
