"""A receipt's Ed25519 signature."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

import rfc8785
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from arettic.rules.base import Json
from arettic.rules.receipts.report import Report

# A dispute is decided after its receipt is signed.
UNSIGNED_FIELDS = ("signature", "dispute_refunds")


def check_signature(report: Report, receipt: Json, keys: object) -> None:
    signature = receipt.get("signature")
    if not isinstance(signature, dict) or signature.get("alg") != "Ed25519":
        report.problem("signature", "The receipt has no Ed25519 signature.")
    elif keys is None:
        report.not_checked(
            "signature",
            "The signature, so anyone could have written this receipt. "
            "Give --keys, a copy of the server's /.well-known/jwks.json.",
        )
    elif problem := _problem_with(signature, receipt, keys):
        report.problem("signature", problem)
    else:
        report.checked("signature", "The signature is good: the receipt is as it was issued.")


def _problem_with(signature: Json, receipt: Json, keys: object) -> str | None:
    listed = keys.get("keys") if isinstance(keys, dict) else None
    if not isinstance(listed, list):
        return "The keys are not a key set. Give a copy of the server's /.well-known/jwks.json."
    key_id = signature.get("key_id")
    key = next((k for k in listed if isinstance(k, dict) and k.get("kid") == key_id), None)
    if key is None:
        return "The signature's key_id names none of these keys. Are they the same server's?"
    try:
        public_key = _public_key(key)
    except ValueError:
        return "The key that the signature names is not an Ed25519 public key."
    signed = {name: value for name, value in receipt.items() if name not in UNSIGNED_FIELDS}
    try:
        public_key.verify(_from_base64url(signature.get("value")), rfc8785.dumps(signed))
    except (InvalidSignature, ValueError):
        return "The signature does not match: the receipt was changed after it was signed."
    return None


def _public_key(key: Json) -> Ed25519PublicKey:
    if (key.get("kty"), key.get("crv")) != ("OKP", "Ed25519"):
        raise ValueError("another kind of key")
    return Ed25519PublicKey.from_public_bytes(_from_base64url(key.get("x")))


def _from_base64url(text: object) -> bytes:
    if not isinstance(text, str):
        raise ValueError("not text")
    decoded = urlsafe_b64decode(f"{text}==")
    # Decoding forgives stray characters and spare bits, which would let a changed value through.
    if urlsafe_b64encode(decoded).decode().rstrip("=") != text.rstrip("="):
        raise ValueError("not base64url")
    return decoded
