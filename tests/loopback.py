"""Refuses any connection or look-up that would leave this machine."""

import ipaddress
import sys
from functools import cache

LOCAL_NAMES = {None, "", "localhost"}


class LeftLoopback(BaseException):
    """Not an Exception, so that no retry or error handler can swallow it."""


def is_loopback(host):
    host = host.decode() if isinstance(host, bytes) else host
    if host in LOCAL_NAMES:
        return True
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def refuse_other_hosts(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        address = arguments[1]
        host = address[0] if isinstance(address, tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    if not is_loopback(host):
        raise LeftLoopback(f"{event} to {host!r}")


@cache
def install():
    """Once in a process, since the hook is called for every audited event, such as `id()`."""
    sys.addaudithook(refuse_other_hosts)
