"""Erasing a person, and exporting an org."""
