"""Vendors' adapters, the built-in tools and the mocks."""
