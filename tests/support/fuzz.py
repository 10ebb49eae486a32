"""Text for fuzzing a parser. `--hypothesis-profile long` tries ten times as much, and new text."""

from hypothesis import settings
from hypothesis import strategies as st

# Characters that change length or kind under case folding and normalisation, or that are digits,
# spaces or line ends only to some of Python's functions.
AWKWARD = (
    *("İ", "ı", "ſ", "ß", "\u212a", "ǆ", "ﬁ", "\u0301", "٣", "²", "①", "１", "山", "🚀"),
    *("\u00a0", "\u200b", "\u202e", "\u2028", "\x85", "\x1c", "\t", "\r", "\n", "\x00"),
    *('"', "'", "\\", "%", "{", "}", "(", ")", "[", "]", "&", "<", ">", ",", ".", "-", "*"),
)


def built_from(*pieces, most=8):
    """Random characters are refused too early, so these texts are mostly the parser's own words."""
    usual = [*pieces, *[" "] * (len(pieces) // 3)]
    weight = 1 + 4 * len(AWKWARD) // len(usual)
    return st.lists(st.sampled_from([*usual * weight, *AWKWARD]), max_size=most).map("".join)


def tries(count):
    """Settings for so many examples under the usual profile, which has 100."""
    return settings(max_examples=count * settings().max_examples // 100)
