"""Credits are integers. Dollars exist only as output text, and every rounding has a name."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from typing_extensions import TypedDict

CREDITS_PER_DOLLAR = 1000
# The most that one amount may be. Sums of them stay exact in 64 bits, and in JavaScript.
MAX_CREDITS = 10**12


class Money(TypedDict):
    """An amount in credits, and the same in US dollars. One credit is $0.001."""

    credits: str
    usd: str


@lru_cache(maxsize=256)
def dollars(credits: int) -> str:
    whole, thousandths = divmod(abs(credits), CREDITS_PER_DOLLAR)
    return f"{'-' if credits < 0 else ''}{whole}.{thousandths:03}"


def in_dollars(credits: int) -> str:
    """For people to read. To many of them `$30.000` is thirty thousand, so it is `$30.00`."""
    whole, thousandths = divmod(abs(credits), CREDITS_PER_DOLLAR)
    return f"{'−' if credits < 0 else ''}${whole:,}.{thousandths:03}".removesuffix("0")


def money(credits: int) -> Money:
    return {"credits": str(credits), "usd": dollars(credits)}


def pro_rata_rounded_up(price: int, *, found: int, wanted: int) -> int:
    return -(-price * found // wanted)


# Each reading of the catalog works out the same prices again.
@lru_cache(maxsize=1024)
def scaled_rounded_up(amount: int | Decimal, *, times: Decimal, over: Decimal = Decimal(1)) -> int:
    return math.ceil(Fraction(amount) * Fraction(times) / Fraction(over))
