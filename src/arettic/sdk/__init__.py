"""The HTTP client. Import it from `arettic`; the shapes of its answers are in `types`."""

DEFAULT_URL = "http://127.0.0.1:8787"
