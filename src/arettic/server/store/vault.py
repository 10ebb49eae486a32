"""Encrypts what is stored, hashes what must be recognised, and signs receipts."""

import base64
import os
from typing import Any, TypeGuard

import orjson
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.hmac import HMAC
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from nacl.signing import SigningKey

from arettic.rules.hashing import canonical

TAG_BYTES = 2
NONCE_BYTES = 12
HASH_KEY_BYTES = 32


def base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def is_keyed(stored_hash: str) -> bool:
    """False for the plain SHA-256 that the first release stored."""
    return ":" in stored_hash


class Vault:
    """A sealed value is the key's generation, a nonce, and AES-256-GCM over the value's JSON."""

    def __init__(
        self, *, generation: int, data_key: bytes, signing_key: bytes, key_id: str
    ) -> None:
        self._tag = generation.to_bytes(TAG_BYTES)
        self._cipher = AESGCM(data_key)
        # libsodium gives the same Ed25519 signatures as OpenSSL, in about half the time.
        self._signer = SigningKey(signing_key)
        hash_key = HKDF(SHA256(), HASH_KEY_BYTES, None, b"arettic hashes").derive(data_key)
        self._hasher = HMAC(hash_key, SHA256())
        # Every keyed hash starts with this, so one that was made before a reset can be told apart.
        self.hash_prefix = f"{generation}:"
        self.key_id = key_id

    def seal(self, value: object, *, owner: str) -> bytes:
        """`owner` is the id of the row, so that a sealed value opens in no other."""
        nonce = os.urandom(NONCE_BYTES)
        return self._tag + nonce + self._cipher.encrypt(nonce, orjson.dumps(value), owner.encode())

    def can_unseal(self, sealed: bytes | None) -> TypeGuard[bytes]:
        """False if the value has been deleted, or its key was given up in a reset."""
        return sealed is not None and sealed[:TAG_BYTES] == self._tag

    def unseal(self, sealed: bytes | None, *, owner: str) -> Any | None:
        if not self.can_unseal(sealed):
            return None
        body = sealed[TAG_BYTES:]
        nonce, ciphertext = body[:NONCE_BYTES], body[NONCE_BYTES:]
        return orjson.loads(self._cipher.decrypt(nonce, ciphertext, owner.encode()))

    def keyed_hash(self, purpose: str, value: object) -> str:
        """An HMAC of a JSON value, with which the database alone confirms no guess at the value.

        Its key comes from the data key, so it survives a rotation of the secret but not a reset.
        """
        hasher = self._hasher.copy()
        hasher.update(purpose.encode() + b"\0" + canonical(value))
        return self.hash_prefix + hasher.finalize().hex()

    def sign(self, message: bytes) -> str:
        return base64url(self._signer.sign(message).signature)
