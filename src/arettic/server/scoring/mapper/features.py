"""What the model sees of a task: its words, its concepts, and which of them come together."""

from itertools import combinations, pairwise

from arettic.server.scoring.mapper.terms import UNKNOWN, terms_of

# These say nothing of the work, and would keep apart the words that do.
_SKIPPED = frozenset({"filler", "article"})
# These mean something beside their neighbours, but not from across the sentence.
_GRAMMAR = frozenset(
    {UNKNOWN, "stop", "be", "do", "to", "of", "at", "and", "we", "it", "link_word", "number"}
)
# Concepts that also count as a wider one, so that what is learnt of one carries to the others.
_WIDER = {
    "a_page": ("url", "home_url", "page"),
    "a_firm": ("domain", "company_url", "company", "brand"),
    "a_person": ("full_name", "given_name", "profile_url", "person", "he", "role"),
    "other_work": ("send", "compose", "change", "arrange", "transact", "compute", "create"),
    "other_subject": (
        "phone",
        "phone_number",
        "media",
        "code",
        "daily_life",
        "mail_admin",
        "money",
    ),
}


def features_of(text: str) -> list[str]:
    terms = [term for term in terms_of(text) if term.concept not in _SKIPPED]
    sequence = ["^", *(term.concept for term in terms), "$"]
    concepts = {concept for term in terms for concept in term.concepts}
    concepts |= {wider for wider, members in _WIDER.items() if concepts.intersection(members)}
    telling = [concept for concept in sequence[1:-1] if concept not in _GRAMMAR]

    features = {"bias", f"opens:{telling[0] if telling else ''}"}
    features.update(f"word:{term.text}" for term in terms)
    features.update(f"words:{one.text} {other.text}" for one, other in pairwise(terms))
    features.update(f"concept:{concept}" for concept in concepts)
    features.update(f"next:{one} {other}" for one, other in pairwise(sequence))
    features.update(f"then:{one} {other}" for one, other in pairwise(telling))
    features.update(
        f"both:{one} {other}" for one, other in combinations(sorted(concepts - _GRAMMAR), 2)
    )
    return sorted(features)
