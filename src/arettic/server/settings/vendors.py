"""Settings of the vendors, and of the operator's own providers."""

from pydantic import AnyHttpUrl, Field, SecretStr

from arettic.server.settings.section import Section


class VendorSettings(Section):
    api_key: SecretStr | None = None
    base_url: AnyHttpUrl | None = None
    # Unset, the vendor's documented limit applies. 0 means no limit.
    requests_per_second: float | None = Field(None, ge=0)

    @property
    def key(self) -> str:
        return self.api_key.get_secret_value().strip() if self.api_key else ""


class CustomTool(Section):
    """A tool of the operator's own: an HTTP call and a JMESPath mapping."""
