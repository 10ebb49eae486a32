"""DNS, and the one guarded way out to addresses that users choose."""

from arettic.server.net.errors import Refused, Unreachable
from arettic.server.net.http import Response
from arettic.server.net.network import Network

__all__ = ["Network", "Refused", "Response", "Unreachable"]
