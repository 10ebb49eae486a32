"""A real mail server on loopback that keeps what it is sent."""

from email import message_from_bytes, policy
from types import SimpleNamespace

from aiosmtpd.controller import Controller

from tests.support.ports import free_port


class MailSink:
    def __init__(self, **smtp_options):
        """`smtp_options` go to aiosmtpd's controller, for TLS and authentication."""
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.envelopes = []
        # Addresses that get a 550.
        self.unknown = set()
        self._options = smtp_options
        self._controller = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        # aiosmtpd reads each of a handler's attributes on every connection, `messages` among them.
        handler = SimpleNamespace(handle_RCPT=self._check_recipient, handle_DATA=self._keep)
        self._controller = Controller(
            handler,
            "127.0.0.1",
            self.port,
            server_hostname="sink",
            ready_timeout=30,
            **self._options,
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    @property
    def messages(self):
        return [_parsed(envelope) for envelope in self.envelopes]

    def to(self, address):
        return [_parsed(envelope) for envelope in self.envelopes if address in envelope.rcpt_tos]

    async def _check_recipient(self, _server, _session, envelope, address, _options):
        if address in self.unknown:
            return f"550 There is no {address} here"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def _keep(self, _server, _session, envelope):
        self.envelopes.append(envelope)
        return "250 OK"


def _parsed(envelope):
    return message_from_bytes(envelope.content.replace(b"\r\n", b"\n"), policy=policy.default)
