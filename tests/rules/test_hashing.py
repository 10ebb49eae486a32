import json

import rfc8785
from hypothesis import example, given, settings
from hypothesis import strategies as st

from arettic.rules.hashing import MAX_SAFE_INTEGER, canonical, digest
from tests.rules.strategies import any_json

keys = st.text(st.characters(codec="ascii"), max_size=4) | st.text(max_size=4)
representable = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-MAX_SAFE_INTEGER, MAX_SAFE_INTEGER)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)


@settings(max_examples=300)
@given(representable)
@example({"\U0001f600": 1, "\ufb33": 2})
@example([1.0, 1e21, 1e-7, -0.0])
def test_the_canonical_form_is_that_of_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)


def test_every_character_is_written_as_rfc_8785_writes_it():
    text = "".join(chr(point) for point in range(0x110000) if not 0xD800 <= point <= 0xDFFF)
    value = {chr(point): point for point in reversed(range(128))} | {"text": text}
    assert canonical(value) == rfc8785.dumps(value)


def test_a_digest_is_sha_256_in_hex():
    assert digest({}) == "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"


@given(any_json)
def test_an_invalid_input_can_be_hashed_whatever_it_holds(raw):
    assert digest({"inputs": [raw]}) != digest({"inputs": [raw, raw]})


def test_an_invalid_input_can_be_hashed_however_deep_it_is():
    raw = json.loads("[" * 500 + "]" * 500)
    assert digest({"inputs": [raw]}) != digest({"inputs": [raw, raw]})
