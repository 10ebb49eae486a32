"""A response is buffered for a moment. However its connection is used, all of it arrives."""

import socket
from contextlib import closing

from yarl import URL


def connect(server):
    url = URL(server.url)
    return closing(socket.create_connection((url.host, url.port), timeout=30))


def test_pipelined_requests_are_answered_in_order_before_the_connection_closes(sqlite_server):
    with connect(sqlite_server) as connection:
        connection.sendall(
            b"GET /v1/balance HTTP/1.1\r\nHost: a\r\n\r\n"
            b"HEAD /healthz HTTP/1.1\r\nHost: a\r\n\r\n"
            b"GET /v1/nothing HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"
        )
        answers = connection.makefile("rb").read().split(b"HTTP/1.1 ")[1:]

    assert [answer[:3] for answer in answers] == [b"401", b"200", b"404"]
    assert answers[-1].endswith(b"}")


def test_a_client_that_waits_before_its_body_is_told_to_go_on(sqlite_server):
    key = sqlite_server.org().agent().key
    head = f"POST /v1/execute HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {key}\r\n"
    with connect(sqlite_server) as connection:
        connection.sendall(f"{head}Expect: 100-continue\r\nContent-Length: 2\r\n\r\n".encode())
        assert connection.recv(4096) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(b"{}")
        assert b"tool_id is required" in connection.recv(4096)
