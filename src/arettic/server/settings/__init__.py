"""What the operator can set, in `arettic.toml` or in `ARETTIC_*` variables."""

from arettic.server.settings.load import load_settings
from arettic.server.settings.model import Plan, Settings

__all__ = ["Plan", "Settings", "load_settings"]
