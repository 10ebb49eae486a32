"""Finds out from a domain's own mail hosts which of its addresses exist."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

from cachetools import TTLCache

from arettic.server.net import Network, Unreachable
from arettic.server.providers.builtin.smtp_replies import Mailbox
from arettic.server.providers.builtin.smtp_session import SmtpSession
from arettic.server.settings.builtin import BuiltinSettings

Status = Literal["valid", "invalid", "catch_all", "risky", "unknown"]

MAX_HOSTS = 5
MAX_ADDRESSES_A_HOST = 2
# A host that is probed hard may put this machine on a block list.
MAX_CONNECTIONS_A_HOST = 2
# A host that does not greet us must leave time for the next one.
SHARE_OF_TIME_TO_OPEN = 1 / 3
MAX_REMEMBERED = 10_000
REMEMBER_SECONDS = 600

NOBODY = frozenset({Mailbox.ABSENT, Mailbox.ABSENT_OR_MISCONFIGURED})


class MailboxCheck(NamedTuple):
    status: Status
    # The address that the host accepted, if it accepted one.
    email: str | None = None


class Mailboxes:
    def __init__(self, settings: BuiltinSettings, network: Network, *, seconds: float) -> None:
        self._settings = settings
        self._network = network
        self._seconds = seconds
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        # What an accepted address is worth, by host and domain: a backup host may accept anything.
        self._probes: TTLCache[tuple[str, str], Status] = TTLCache(MAX_REMEMBERED, REMEMBER_SECONDS)

    async def first_existing(self, local_parts: Sequence[str], domain: str) -> MailboxCheck:
        """Tries the local parts in turn, for as long as the host says that nobody has them."""
        emails = [f"{local_part}@{domain}" for local_part in local_parts]
        with suppress(Unreachable, TimeoutError):
            async with asyncio.timeout(self._seconds):
                hosts = await self._network.mail_hosts(domain)
                if not hosts:
                    return MailboxCheck("invalid")
                for host in hosts[:MAX_HOSTS]:
                    if outcome := await self._ask_host(host, emails, domain):
                        return outcome
        return MailboxCheck("unknown")

    async def _ask_host(self, host: str, emails: list[str], domain: str) -> MailboxCheck | None:
        """None if the host failed before it could be asked, so that the next should be."""
        try:
            addresses = await self._network.addresses(host)
        except Unreachable:
            return None
        async with self._turns.setdefault(host.lower(), asyncio.Semaphore(MAX_CONNECTIONS_A_HOST)):
            for address in addresses[:MAX_ADDRESSES_A_HOST]:
                session = SmtpSession(
                    self._settings,
                    host=host,
                    address=address,
                    needs_utf8=not all(email.isascii() for email in emails),
                    opening_seconds=self._seconds * SHARE_OF_TIME_TO_OPEN,
                )
                with closing(session):
                    if await session.open():
                        outcome = await self._ask_each(session, emails, domain)
                        await session.quit()
                        return outcome
        return None

    async def _ask_each(self, session: SmtpSession, emails: list[str], domain: str) -> MailboxCheck:
        status: Status = "invalid"
        for email in emails:
            match await session.ask(email):
                case Mailbox.ACCEPTED:
                    return MailboxCheck(await self._probe(session, domain), email)
                case Mailbox.FULL:
                    return MailboxCheck("risky")
                case Mailbox.UNKNOWN:
                    return MailboxCheck("unknown")
                # A host that was probed has accepted an address, so it is not misconfigured.
                case Mailbox.ABSENT_OR_MISCONFIGURED if (session.host, domain) not in self._probes:
                    status = "unknown"
        return MailboxCheck(status)

    async def _probe(self, session: SmtpSession, domain: str) -> Status:
        """An accepted address is valid only if the host refuses one that nobody can have."""
        if remembered := self._probes.get((session.host, domain)):
            return remembered
        mailbox = await session.ask(f"{secrets.token_hex(8)}@{domain}")
        if mailbox is not Mailbox.ACCEPTED and mailbox not in NOBODY:
            return "unknown"
        status: Status = "valid" if mailbox in NOBODY else "catch_all"
        self._probes[session.host, domain] = status
        return status
