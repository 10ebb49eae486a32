"""The finder: tries the usual ways of making an address from a name."""

import re
import unicodedata
from itertools import product
from operator import itemgetter

from anyascii import anyascii

from arettic.rules.base import Json
from arettic.rules.normalize.v1.names import PARTICLES
from arettic.server.providers.builtin.mailboxes import Mailboxes

PATTERNS = (
    "{first}.{last}",
    "{f}{last}",
    "{first}{last}",
    "{f}.{last}",
    "{first}_{last}",
    "{last}.{first}",
    "{first}{l}",
)
MAX_GUESSES = 32
MAX_LOCAL_PART = 64

# German, Nordic and Serbo-Croatian names spell these letters out as often as they drop the mark.
SPELT_OUT = (("ä", "ae"), ("ö", "oe"), ("ü", "ue"), ("ø", "oe"), ("å", "aa"), ("đ", "dj"))


async def find_email(mailboxes: Mailboxes, input: Json) -> Json | None:
    local_parts = _guesses(input["first_name"], input["last_name"])
    if not local_parts:
        return None
    outcome = await mailboxes.first_existing(local_parts, input["domain"])
    # A host that accepts everything confirms nothing, and a guess is not worth a credit.
    return {"email": outcome.email} if outcome.status == "valid" else None


def _guesses(first_name: str, last_name: str) -> list[str]:
    """Local parts, likeliest first. One name alone could be a namesake's, so those come last."""
    ranked: list[tuple[int, str]] = []
    alone: dict[str, None] = {}
    for spell in (_spelt_out, str):
        firsts, lasts = _forms(spell(first_name)), _forms(spell(last_name))
        if not (firsts and lasts):
            return []
        alone |= dict.fromkeys([firsts[0], lasts[0]])
        ranked += [
            (i + j + k, pattern.format(first=first, last=last, f=first[0], l=last[0]))
            for (i, pattern), (j, first), (k, last) in product(
                enumerate(PATTERNS), enumerate(firsts), enumerate(lasts)
            )
        ]
    both = list(dict.fromkeys(guess for _, guess in sorted(ranked, key=itemgetter(0))))
    guesses = [*both[: MAX_GUESSES - len(alone)], *alone]
    return [guess for guess in guesses if len(guess) <= MAX_LOCAL_PART]


def _spelt_out(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower().translate(str.maketrans(dict(SPELT_OUT)))


def _forms(name: str) -> list[str]:
    """García López is `garcialopez`, `garcia` or `lopez`. A hyphen may stay; an apostrophe goes."""
    plain = re.sub(r"['`]", "", anyascii(name).lower())
    words = re.findall(r"[a-z0-9]+", plain)
    if not words:
        return []
    # An initial or a particle does not stand for a name on its own.
    main = [word for word in words if len(word) > 1 and word not in PARTICLES] or words
    hyphenated = ["-".join(words)] if "-" in plain else []
    return list(dict.fromkeys([*hyphenated, "".join(words), main[0], main[-1]]))
