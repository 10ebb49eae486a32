"""Values that nobody would send on purpose."""

from hypothesis import strategies as st

any_text = st.text(st.characters(exclude_categories=()), max_size=30)
# Random characters are refused too early to reach most of the cleaning.
typed_text = st.lists(
    st.sampled_from([
        "ada", "Ada", "example", ".com", ".de", ".", "www.", "@", " ", ",", "/", "//", ":", "8080",
        "https://", "mailto:", "<", ">", "[", "]", "::1", "%20", "%00", "%ff", "?", "#", "\\", "(",
        ")", "-", "'", "Dr.", "van", "PhD", "N/A", "é", "e\u0301", "ß", "İ", "\u212a", "山", "。",
        "٣", "xn--", "\u200b", "\u200d", "\u00a0", "\n", "linkedin.com/in/", "127.0.0.1",
        "ada@example.com", "example.com", "https://example.com/",
    ]),
    max_size=6,
).map("".join)  # fmt: skip
scalars = st.one_of(
    st.none(), st.booleans(), st.integers(), st.just(10**400), st.floats(), any_text, typed_text
)
any_json = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=6,
)
