"""Finds out whose credential a request carries, and counts the request against their limit."""

from contextlib import suppress

from cachetools import TTLCache
from starlette.types import ASGIApp, Receive, Scope, Send

from arettic.server.accounts.keys import hash_secret
from arettic.server.accounts.oauth.principals import identify_tokens
from arettic.server.accounts.oauth.tokens import ACCESS_TOKEN_PREFIX
from arettic.server.accounts.principals import Principal, identify
from arettic.server.errors import Code, Refusal
from arettic.server.http.middleware.interface import Interface, prefix_of
from arettic.server.http.rate_limit import RateLimit
from arettic.server.services import Services

# How long a rotated key can go on working.
KEY_CACHE_SECONDS = 4
KEY_CACHE_SIZE = 10_000


class Authentication:
    """Sets `scope["principal"]`, which is None for a request without a credential."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app = app
        self._services = services
        self._known = TTLCache[str, Principal](KEY_CACHE_SIZE, KEY_CACHE_SECONDS)
        self._limit = RateLimit(services.settings.limits.requests_per_minute, seconds=60)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scope["principal"] = None
            interface: Interface | None = scope["interface"]
            if interface and (token := interface.read_credential(scope)):
                if token.startswith(ACCESS_TOKEN_PREFIX) and not interface.takes_access_tokens:
                    raise Refusal(Code.unauthenticated, "An OAuth token works only at /mcp.")
                principal = scope["principal"] = await self.authenticate(token)
                self._count(scope, principal, prefix_of(scope))
        await self._app(scope, receive, send)

    async def authenticate(self, token: str) -> Principal:
        """Every interface's credential is checked here, however it was sent."""
        # A restored database still has the keys that were revoked after its backup was taken.
        if reason := self._services.catalog.sales_stopped:
            raise Refusal(Code.unavailable, reason)
        is_access_token, hashed = token.startswith(ACCESS_TOKEN_PREFIX), hash_secret(token)
        find = self._identify_access_token if is_access_token else self._identify_key
        principal, now = await find(hashed), self._services.store.clock()
        if principal.agent and principal.agent.has_expired(now):
            self._known.pop(hashed, None)  # So that a later date works at once.
            principal.agent.refuse_if_expired(now)
        return principal

    async def _identify_access_token(self, token_hash: str) -> Principal:
        """Tokens are not cached, so one stops working at the moment that it ends."""
        principal = await self._services.store.batched_read(identify_tokens, token_hash)
        if principal is None:
            raise Refusal(Code.unauthenticated, "This token has expired, or was revoked.")
        return principal

    async def _identify_key(self, key_hash: str) -> Principal:
        with suppress(KeyError):
            return self._known[key_hash]
        principal = await self._services.store.batched_read(identify, key_hash)
        if principal is None:
            raise Refusal(Code.unauthenticated, "This key is unknown here, or was revoked.")
        self._known[key_hash] = principal
        return principal

    def _count(self, scope: Scope, principal: Principal, prefix: str) -> None:
        window = self._limit.hit((prefix, principal.key_id))
        quota, wait = self._limit.hits, window.seconds_left
        scope["response_headers"] += [
            (b"ratelimit-limit", b"%d" % quota),
            (b"ratelimit-remaining", b"%d" % max(0, window.left)),
            (b"ratelimit-reset", b"%d" % wait),
            (b"ratelimit-policy", b"%d;w=60" % quota),
        ]
        if window.left < 0:
            raise Refusal(
                Code.rate_limited,
                f"A key can make {quota} requests a minute to /{prefix}. Retry in {wait} s.",
                retry_after_seconds=wait,
            )
