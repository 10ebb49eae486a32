"""A proxy that lets the server do its work and then hangs up on the client."""

import http.client
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

HOP_BY_HOP = {"connection", "content-length", "keep-alive", "transfer-encoding"}


@dataclass
class CuttingProxy:
    url: str = ""
    # How many more answers to swallow, of the requests whose path and body hold `marker`.
    cuts: float = 0
    marker: bytes = b""
    # The bodies of those requests, whether or not they were cut.
    seen: list[bytes] = field(default_factory=list)


@contextmanager
def cutting_proxy(target, *, cuts=1, marker=b"execute"):
    """The answer is read whole before the cut, so the server has committed by then."""
    proxy = CuttingProxy(cuts=cuts, marker=marker)

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            upstream = http.client.HTTPConnection(urlsplit(target).netloc)
            upstream.request(self.command, self.path, body, dict(self.headers))
            answer = upstream.getresponse()
            content = answer.read()
            upstream.close()
            if proxy.marker in self.path.encode() + body:
                proxy.seen.append(body)
                if proxy.cuts > 0:
                    proxy.cuts -= 1
                    return
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() not in HOP_BY_HOP:
                    self.send_header(name, value)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_DELETE = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as listener:
        proxy.url = f"http://127.0.0.1:{listener.server_port}"
        threading.Thread(target=listener.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield proxy
        finally:
            listener.shutdown()
