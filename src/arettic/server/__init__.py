"""The broker. Nothing in here is a public Python API."""
