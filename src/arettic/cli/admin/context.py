"""How admin commands reach the server's database."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from arettic.cli.output import fail

if TYPE_CHECKING:
    from arettic.server.services import Services
    from arettic.server.store import Store, Tx

T = TypeVar("T")


def _storable(argument: str) -> str:
    """A shell can pass bytes that are not text, and no database takes those."""
    return argument.encode(errors="replace").decode().strip()


AnId = Annotated[str, typer.Argument(callback=_storable, show_default=False)]
Note = Annotated[str, typer.Option(help="A few words for whoever asked.")]


@contextmanager
def refusals_reported(*, as_json: bool) -> Iterator[None]:
    """Ends the command with a message, not a traceback, on a refusal or a bad setting."""
    from arettic.server.errors import Refusal, StartupError

    try:
        yield
    except Refusal as refusal:
        message = refusal.message.removesuffix(" Nothing was charged.")
        fail(message, as_json=as_json, code=refusal.code.name)
    except StartupError as error:
        fail(str(error), as_json=as_json, code="invalid_settings")


@contextmanager
def opened_store(*, as_json: bool) -> Iterator[Store]:
    from arettic.server.admin.first_start import load_settings_as_served
    from arettic.server.logs import configure_logging
    from arettic.server.store import Store

    configure_logging("warning")
    with refusals_reported(as_json=as_json), closing(Store(load_settings_as_served())) as store:
        yield store


@contextmanager
def transaction(*, as_json: bool) -> Iterator[Tx]:
    with opened_store(as_json=as_json) as store, store.transaction() as tx:
        yield tx


def run_with_services(work: Callable[[Services], Awaitable[T]], *, as_json: bool) -> T:
    """For a command that uses the network."""
    import asyncio

    from arettic.server.services import Services

    async def run(services: Services) -> T:
        try:
            return await work(services)
        finally:
            await services.close()

    with opened_store(as_json=as_json) as store:
        return asyncio.run(run(Services(store)))
