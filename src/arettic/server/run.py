"""Runs the server: one process, or several on one port."""

import asyncio
import ctypes
import gc
import math
import platform
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from types import FrameType

import uvicorn
from starlette.applications import Starlette
from uvicorn.supervisors import Multiprocess

from arettic.rules.normalize.v1.domains import registered_domain
from arettic.server.admin.first_start import load_settings_as_served, set_up_locally
from arettic.server.app import background_work, build_app
from arettic.server.background.scheduler import stop_patience_seconds
from arettic.server.clock import Clock, system_clock
from arettic.server.errors import StartupError
from arettic.server.http.connection import HttpConnection
from arettic.server.logs import configure_logging
from arettic.server.providers.spec import ToolSpec
from arettic.server.services import Services
from arettic.server.settings import Settings, load_settings
from arettic.server.store import Store

STOP_SIGNALS = signal.SIGTERM, signal.SIGINT
BACKLOG = 2048
OPEN_FILES = 10_240
# Longer than the clients' own idle timeouts, so that the server is not the one to hang up.
KEEP_ALIVE_SECONDS = 75
# A worker that is silent for longer is replaced. On a busy machine, starting takes more than the
# 5 s that uvicorn allows, and no worker would ever serve.
WORKER_SILENCE_SECONDS = 60
# A purchase makes hundreds of short-lived objects. They are collected in larger rounds.
GC_THRESHOLDS = 20_000, 20, 50
# From glibc's malloc.h.
M_ARENA_MAX = -8


@dataclass(frozen=True, slots=True)
class Started:
    """What to tell the person who started the server."""

    url: str
    settings: Settings
    is_first_start: bool
    tools: list[ToolSpec]


def serve(
    *,
    host: str,
    port: int,
    workers: int,
    announce: Callable[[Started], None],
    clock: Clock = system_clock,
) -> None:
    """Returns after SIGTERM or Ctrl-C, once the calls in flight have settled."""
    _allow_many_sockets()
    with _listen(host, port) as listener:
        url = _url_of(host, listener)
        settings = load_settings(public_url=url)
        configure_logging(settings.log_level)
        # Whatever can stop a start-up does so here, once, and not in each worker.
        with closing(Store(settings, clock, may_upgrade=True)) as store:
            tools = [tool.spec for tool in Services(store).catalog.tools.values()]
            with store.transaction() as tx:
                is_first_start = set_up_locally(tx, url=url)
        announce(Started(url, settings, is_first_start, tools))

        config = uvicorn.Config(
            partial(_app, settings, clock),
            factory=True,
            workers=workers,
            lifespan="on",
            http=HttpConnection,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            backlog=BACKLOG,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=math.ceil(stop_patience_seconds(settings)),
            timeout_worker_healthcheck=WORKER_SILENCE_SECONDS,
        )
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
            return
        # uvicorn raises the signal again after a clean stop, which would end us with a failure.
        for stop in STOP_SIGNALS:
            signal.signal(stop, lambda *_: None)
        server = uvicorn.Server(config)
        server.run(sockets=[listener])
        if not server.started:
            raise StartupError("The server could not start. The log above says why.")


def work(*, announce: Callable[[], None], clock: Clock = system_clock) -> None:
    """Runs background work and serves nothing, until SIGTERM or Ctrl-C."""
    settings = load_settings_as_served()
    configure_logging(settings.log_level)

    async def until_stopped() -> None:
        stopped = asyncio.Event()
        for stop in STOP_SIGNALS:
            asyncio.get_running_loop().add_signal_handler(stop, stopped.set)
        services = Services(Store(settings, clock, may_upgrade=True))
        _sweep_on_signal(services)
        async with background_work(services):
            await services.scheduler.wait_for_launch()
            announce()
            await stopped.wait()

    asyncio.run(until_stopped())


def _app(settings: Settings, clock: Clock) -> Starlette:
    configure_logging(settings.log_level)
    _share_one_heap()
    services = Services(Store(settings, clock))
    _sweep_on_signal(services)
    _begin_stopping_on_signal(services)
    app = build_app(services)
    registered_domain("example.com")  # Loads the list of suffixes, so that no request has to.
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)
    return app


def _sweep_on_signal(services: Services) -> None:
    """SIGUSR1 has this process read the catalog and look for due work, without waiting."""
    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, services.scheduler.sweep_now)


def _begin_stopping_on_signal(services: Services) -> None:
    """uvicorn tells the app of a stop only once every request has ended.

    Until then, waiting requests would go on waiting, and jobs and batches would start new calls.
    """
    loop = asyncio.get_running_loop()
    uvicorns = {stop: signal.getsignal(stop) for stop in STOP_SIGNALS}

    def on_stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(services.begin_stopping)
        if callable(handler := uvicorns[signal.Signals(number)]):
            handler(number, frame)

    for stop in STOP_SIGNALS:
        signal.signal(stop, on_stop)


def _share_one_heap() -> None:
    """glibc gives each thread its own, which costs memory and, under the GIL, gains nothing."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _allow_many_sockets() -> None:
    """A purchase in flight holds two, and the usual limit of 1,024 would end in vendor errors."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        raise StartupError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from None
    # Connections inherit this. Without it, a body waits for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url_of(host: str, listener: socket.socket) -> str:
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    name = f"[{reachable}]" if ":" in reachable else reachable
    return f"http://{name}:{listener.getsockname()[1]}"
