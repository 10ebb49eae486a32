"""The hashes on a receipt: SHA-256 over a value's RFC 8785 form."""

import hashlib
import math
import re
from typing import Any

import orjson
import rfc8785

MAX_SAFE_INTEGER = 2**53 - 1
# No input or result nests like this. Only the junk in a skipped input can.
MAX_DEPTH = 64

_SURROGATE = re.compile("[\ud800-\udfff]")


def canonical(value: object) -> bytes:
    """The RFC 8785 form of any parsed JSON.

    An invalid input is hashed as it came, so what the RFC has no form for gets one here: a lone
    surrogate is U+FFFD, a huge integer is the nearest double, and the rest is null.
    """
    if type(value) is str or _is_plain(value, MAX_DEPTH):
        try:
            return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
        except orjson.JSONEncodeError:
            pass
    return rfc8785.dumps(_representable(value, MAX_DEPTH))


def digest(value: object, salt: str | None = None) -> str:
    return hashlib.sha256(canonical(salted(value, salt))).hexdigest()


def salted(value: object, salt: str | None) -> object:
    """What a receipt's hash is taken of. The first release's receipts have no salt."""
    return value if salt is None else {"salt": salt, "value": value}


def _is_plain(value: Any, depth: int) -> bool:
    """Whether orjson, which is far quicker, writes this value just as the RFC does.

    The two differ only in how they write floats and huge integers, and sort keys beyond ASCII.
    """
    kind = type(value)
    if kind is dict:
        if not depth or not "".join(value).isascii():
            return False
        value = value.values()
    elif kind is not list:
        return kind in (str, bool, type(None)) or (kind is int and abs(value) <= MAX_SAFE_INTEGER)
    if not depth:
        return False
    for item in value:
        if type(item) is not str and item is not None and not _is_plain(item, depth - 1):
            return False
    return True


def _representable(value: Any, depth: int) -> Any:
    if isinstance(value, dict | list | tuple) and not depth:
        return None
    if isinstance(value, dict):
        return {_representable(k, 0): _representable(v, depth - 1) for k, v in value.items()}
    if isinstance(value, list | tuple):
        return [_representable(item, depth - 1) for item in value]
    if isinstance(value, str):
        return _SURROGATE.sub("\ufffd", value)
    if isinstance(value, int) and abs(value) > MAX_SAFE_INTEGER:
        return float(value) if value.bit_length() < 1024 else None
    return None if isinstance(value, float) and not math.isfinite(value) else value
