"""The data key and the signing key, kept in the database wrapped by the operator's secret."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.keywrap import InvalidUnwrap, aes_key_unwrap, aes_key_wrap
from sqlalchemy import Connection, select

from arettic.server.errors import StartupError
from arettic.server.settings import Settings
from arettic.server.store.files import write_private
from arettic.server.store.tables import keyring
from arettic.server.store.vault import Vault, base64url

SECRET_FILE = "secret.key"
KEY_BYTES = 32


def secret_path(settings: Settings) -> Path:
    return settings.data_dir / SECRET_FILE


def open_vault(connection: Connection, settings: Settings, *, now: int, reset: bool) -> Vault:
    """Makes the keys on first use, and wraps them again if only an old secret fits."""
    newest = select(keyring).order_by(keyring.c.generation.desc()).limit(1)
    row = connection.execute(newest).first()
    secret = _current_secret(settings, may_generate=row is None or reset)
    if row is None or reset:
        _add_generation(connection, row.generation + 1 if row else 1, secret=secret, now=now)
        row = connection.execute(newest).one()

    for candidate in (secret, *(old.get_secret_value() for old in settings.old_secret_keys)):
        with suppress(InvalidUnwrap):
            keys = aes_key_unwrap(_wrapping_key(candidate), row.wrapped_keys)
            break
    else:
        raise _does_not_fit()
    if candidate != secret:
        connection.execute(
            keyring.update()
            .where(keyring.c.generation == row.generation)
            .values(wrapped_keys=aes_key_wrap(_wrapping_key(secret), keys))
        )
    return Vault(
        generation=row.generation,
        data_key=keys[:KEY_BYTES],
        signing_key=keys[KEY_BYTES:],
        key_id=row.key_id,
    )


def _add_generation(connection: Connection, generation: int, *, secret: str, now: int) -> None:
    signing_key = Ed25519PrivateKey.generate()
    public_key = signing_key.public_key().public_bytes_raw()
    keys = os.urandom(KEY_BYTES) + signing_key.private_bytes_raw()
    connection.execute(
        keyring.insert().values(
            generation=generation,
            wrapped_keys=aes_key_wrap(_wrapping_key(secret), keys),
            key_id=hashlib.sha256(public_key).hexdigest()[:16],
            public_key=base64url(public_key),
            created_at=now,
        )
    )


def _current_secret(settings: Settings, *, may_generate: bool) -> str:
    if settings.secret_key:
        return settings.secret_key.get_secret_value()
    path = secret_path(settings)
    if not path.exists():
        if not may_generate:
            raise _does_not_fit()
        write_private(path, secrets.token_urlsafe(KEY_BYTES).encode() + b"\n")
    return path.read_text(encoding="utf-8").strip()


def _wrapping_key(secret: str) -> bytes:
    return HKDF(SHA256(), KEY_BYTES, salt=None, info=b"arettic keyring").derive(secret.encode())


def _does_not_fit() -> StartupError:
    return StartupError(
        "The secret key does not fit this database. Set ARETTIC_SECRET_KEY to the one that it was "
        "made with, or list that one in ARETTIC_OLD_SECRET_KEYS. If it is lost, "
        "`arettic admin secret reset` (in a restore, --reset-secret) gives up the stored results "
        "and keeps balances and API keys."
    )
