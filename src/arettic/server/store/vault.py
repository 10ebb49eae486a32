"""Encrypts what is stored, and signs receipts."""

import base64
import os
from typing import Any, TypeGuard

import orjson
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

TAG_BYTES = 2
NONCE_BYTES = 12


def base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


class Vault:
    """A sealed value is the key's generation, a nonce, and AES-256-GCM over the value's JSON."""

    def __init__(
        self, *, generation: int, data_key: bytes, signing_key: bytes, key_id: str
    ) -> None:
        self._tag = generation.to_bytes(TAG_BYTES)
        self._cipher = AESGCM(data_key)
        self._signer = Ed25519PrivateKey.from_private_bytes(signing_key)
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

    def sign(self, message: bytes) -> str:
        return base64url(self._signer.sign(message))
