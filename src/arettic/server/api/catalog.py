"""Task types, tools and their scores."""

from arettic.server.api.operation import Operations

operation = Operations("anyone")
