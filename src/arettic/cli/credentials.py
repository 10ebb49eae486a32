"""Finds the server and the key for the commands that act as an agent, and builds their client."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

import arettic
from arettic import AretticApiError
from arettic.cli.output import fail, print_json
from arettic.cli.terminal import say
from arettic.sdk import DEFAULT_URL

if TYPE_CHECKING:
    from arettic import Arettic

WithTestKey = Annotated[
    bool, typer.Option("--test", help="Use the test key: mock tools, and nothing is charged.")
]

TEST_KEY_PREFIX = "sk_test_"
NO_SAVED_KEYS = "On a new database, the first `arettic serve` saves keys to use."
ERROR_FIELDS = (
    *("code", "message", "doc_url", "retryable"),
    *("retry_after_seconds", "idempotency_key", "job_id"),
)


@dataclass(frozen=True, slots=True)
class Credentials:
    url: str
    key: str = field(repr=False)

    @property
    def is_test(self) -> bool:
        return self.key.startswith(TEST_KEY_PREFIX)


def find_credentials(*, test: bool, as_json: bool, key_needed: bool = True) -> Credentials:
    url = os.environ.get("ARETTIC_API_URL", "").strip().rstrip("/")
    key = os.environ.get("ARETTIC_API_KEY", "").strip()
    if test and not key.startswith(TEST_KEY_PREFIX):
        key = ""  # --test never spends, whichever key is in the environment.
    if url and key:
        return Credentials(url, key)
    saved = _saved(as_json=as_json)
    saved_url = str(saved.get("url") or "").rstrip("/")
    url = url or saved_url or DEFAULT_URL
    if not key and url.lower() == saved_url.lower():
        key = str(saved.get("test_key" if test else "live_key") or "")
    if not key and (key_needed or test):
        hint = f"The saved keys are only for {saved_url}." if "live_key" in saved else NO_SAVED_KEYS
        message = f"Set ARETTIC_API_KEY to {'a test' if test else 'an'} agent's key. {hint}"
        fail(message, as_json=as_json, code="unauthenticated")
    return Credentials(url, key)


@contextmanager
def client_for(credentials: Credentials, *, as_json: bool, **options: Any) -> Iterator["Arettic"]:
    """A refusal inside the block ends the command with its message."""
    try:
        client = arettic.Arettic(credentials.key, base_url=credentials.url, **options)
    except ValueError as error:
        fail(str(error), as_json=as_json)
    with client:
        try:
            yield client
        except AretticApiError as error:
            refused(error, as_json=as_json)


@contextmanager
def agent_client(*, test: bool, as_json: bool, key_needed: bool = True) -> Iterator["Arettic"]:
    credentials = find_credentials(test=test, as_json=as_json, key_needed=key_needed)
    with client_for(credentials, as_json=as_json) as client:
        yield client


def error_fields(error: AretticApiError) -> dict[str, Any]:
    return {name: value for name in ERROR_FIELDS if (value := getattr(error, name)) is not None}


def refused(error: AretticApiError, *, as_json: bool) -> NoReturn:
    if as_json:
        print_json({"error": error_fields(error)})
    say(f"Error ({error.code}): {error.message}", err=True)
    if error.code == "connection_failed":
        say("Start a server with `arettic serve`, or set ARETTIC_API_URL.", err=True)
    raise typer.Exit(1)


def _saved(*, as_json: bool) -> dict[str, Any]:
    """What the server's first start left in its data folder."""
    path = _data_dir(as_json=as_json) / "credentials.json"
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError) as error:
        fail(
            f"{path} cannot be read ({error}). Set ARETTIC_API_URL and ARETTIC_API_KEY instead.",
            as_json=as_json,
        )


def _data_dir(*, as_json: bool) -> Path:
    """Finds the data folder as the server does, without loading or validating other settings."""
    import tomllib

    from platformdirs import user_data_path

    folder = os.environ.get("ARETTIC_DATA_DIR")
    named = os.environ.get("ARETTIC_CONFIG")
    path = Path(named or "arettic.toml")
    if not folder and (named or path.exists()):
        try:
            folder = tomllib.loads(path.read_text(encoding="utf-8-sig")).get("data_dir")
        except (OSError, ValueError) as error:
            fail(f"The settings file {path} cannot be read: {error}", as_json=as_json)
    return Path(str(folder)).expanduser() if folder else user_data_path("arettic")
