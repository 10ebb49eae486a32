"""A DNS server on loopback, in which every name exists unless it is named or set not to."""

import socketserver
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from socket import socket
from typing import Self

import dns.exception
import dns.message
import dns.rcode
import dns.rdatatype
import dns.rrset

TTL_SECONDS = 300
MAX_QUERIES_KEPT = 100_000

Records = dict[str, list[str]]


class SandboxDns:
    """A name has the address 127.0.0.1 and the mail host `mail.<name>`, but for its first label:

    `nxdomain…` does not exist, `nomail…` has a null MX, `servfail…` fails, and `silent…` is never
    answered.
    """

    def __init__(self) -> None:
        # Each is a name and a record type, such as ("example.com", "MX").
        self._queries: deque[tuple[str, str]] = deque(maxlen=MAX_QUERIES_KEPT)
        self._overrides: dict[str, Records | None] = {}

    def __enter__(self) -> Self:
        self._server = socketserver.UDPServer(("127.0.0.1", 0), self._handle)  # type: ignore[arg-type]
        self._is_closing = False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closing = True
        # An empty packet ends the thread's wait, so that it need not poll.
        self._server.socket.sendto(b"", self._server.socket.getsockname())
        self._thread.join()
        self._server.server_close()

    def _serve(self) -> None:
        while not self._is_closing:
            self._server.handle_request()

    @property
    def address(self) -> str:
        """The value for the `dns_server` setting."""
        return f"127.0.0.1:{self._server.server_address[1]}"

    @property
    def queries(self) -> list[tuple[str, str]]:
        return list(self._queries)

    def set(
        self,
        name: str,
        *,
        a: Sequence[str] = (),
        aaaa: Sequence[str] = (),
        mx: Sequence[tuple[int, str]] = (),
        exists: bool = True,
    ) -> None:
        """Gives a name these records and no others."""
        exchanges = [f"{preference} {host.rstrip('.')}." for preference, host in mx]
        records = {"A": list(a), "AAAA": list(aaaa), "MX": exchanges}
        self._overrides[name.lower().rstrip(".")] = records if exists else None

    def _handle(self, request: tuple[bytes, socket], client: tuple[str, int], _: object) -> None:
        packet, channel = request
        with suppress(dns.exception.DNSException):
            query = dns.message.from_wire(packet)
            if query.question and (response := self._answer(query)):
                channel.sendto(response.to_wire(), client)

    def _answer(self, query: dns.message.Message) -> dns.message.Message | None:
        question = query.question[0]
        name = question.name.to_text(omit_final_dot=True).lower()
        record_type = dns.rdatatype.to_text(question.rdtype)
        self._queries.append((name, record_type))

        response = dns.message.make_response(query, recursion_available=True)
        if name not in self._overrides and name.startswith("silent"):
            return None
        if name not in self._overrides and name.startswith("servfail"):
            response.set_rcode(dns.rcode.SERVFAIL)
        elif (records := self._overrides.get(name, _usual_records(name))) is None:
            response.set_rcode(dns.rcode.NXDOMAIN)
        elif values := records.get(record_type):
            response.answer.append(
                dns.rrset.from_text_list(question.name, TTL_SECONDS, "IN", record_type, values)
            )
        return response


def _usual_records(name: str) -> Records | None:
    if name.startswith("nxdomain"):
        return None
    return {"A": ["127.0.0.1"], "MX": ["0 ." if name.startswith("nomail") else f"10 mail.{name}."]}
