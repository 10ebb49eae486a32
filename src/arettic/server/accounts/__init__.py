"""Orgs, people, agents, keys, and the log of who changed what."""
