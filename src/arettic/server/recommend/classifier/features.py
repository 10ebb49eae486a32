"""What the model sees of a task: its words, its concepts, and how they stand to each other."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from arettic.server.recommend.classifier.terms import UNKNOWN, Term, terms_of

LETTER_RUN = 4
MANY_UNKNOWN_WORDS = 3

# These say nothing of the work, and would keep apart the words that do.
_SKIPPED = frozenset({"filler", "article"})
# These mean something beside their neighbours, but not from across the sentence.
_GRAMMAR = frozenset(
    {
        UNKNOWN,
        "stop",
        "be",
        "do",
        "to",
        "of",
        "at",
        "from",
        "and",
        "we",
        "it",
        "link_word",
        "number",
    }
)
# A concept also counts as its family, so that what is learnt of one member carries to the others.
_FAMILIES = {
    "a_page": "url home_url page",
    "a_firm": "domain company_url company brand",
    "a_person": "full_name given_name profile_url person he role",
    "mailing": "email addr mailbox reach",
    "checking": "verify valid deliver clean",
    "learning": "info enrich lookup",
    "searching": "search web news sources best",
    "reading": "extract read content",
    "question": "what who how how_many why when which where",
    "other_work": "send compose translate create change arrange transact compute",
    "other_subject": (
        "phone_number postal media code daily_life mail_admin money "
        "whole_site vetting markets monitor site_admin private"
    ),
}
_FAMILY_OF = {member: family for family, members in _FAMILIES.items() for member in members.split()}
# "Email Bob" orders a message to be sent, where "Bob's email" asks for an address.
_ALSO_VERBS_OF_SENDING = frozenset(
    {"email", "e_mail", "mail", "messag", "text", "tell", "writ", "let"}
)
_RECIPIENTS = frozenset(
    {"address", "given_name", "full_name", "name", "he", "they", "this", "my", "role", "team"}
)


def features_of(text: str) -> list[str]:
    terms = [term for term in terms_of(text) if term.concept not in _SKIPPED]
    if terms[1:] and terms[0].text in _ALSO_VERBS_OF_SENDING and terms[1].concept in _RECIPIENTS:
        terms[0] = Term(terms[0].text, ("send",))
    return sorted({"bias", *_wording(terms), *_meaning(terms), *_order(terms), *_roles(terms)})


def _wording(terms: list[Term]) -> Iterator[str]:
    yield from (f"word:{term.text}" for term in terms)
    yield from (f"words:{one.text} {other.text}" for one, other in pairwise(terms))
    yield f"length:{len(terms).bit_length()}"
    # A search is full of words that we do not know. So is gibberish, but its letters differ.
    unknown = [f"^{term.text}$" for term in terms if term.concept == UNKNOWN]
    count = min(len(unknown), MANY_UNKNOWN_WORDS)
    yield f"unknown:{count}"
    yield from (f"unknown:{count} after {_family(term.concept)}" for term in terms[:1])
    for word in unknown:
        yield from (
            f"letters:{word[i : i + LETTER_RUN]}" for i in range(len(word) - LETTER_RUN + 1)
        )


def _meaning(terms: list[Term]) -> Iterator[str]:
    concepts = {concept for term in terms for concept in term.concepts}
    concepts |= {_family(concept) for concept in concepts}
    # A verb of other work counts in full only as an order: "send it", but not "he sent it".
    concepts.discard("other_work")
    for before, concept in pairwise(["stop", *(term.concept for term in terms)]):
        if before in ("stop", "and") and _family(concept) == "other_work":
            concepts.add("other_work")
    yield from (f"concept:{concept}" for concept in concepts)
    yield from (f"both:{a} {b}" for a, b in combinations(sorted(concepts - _GRAMMAR), 2))


def _order(terms: list[Term]) -> Iterator[str]:
    concepts = [term.concept for term in terms]
    for one, other in pairwise(["^", *concepts, "$"]):
        yield f"next:{one} {other}"
        yield f"next:{_family(one)} {_family(other)}"
    telling = [concept for concept in concepts if concept not in _GRAMMAR]
    yield from (f"then:{one} {other}" for one, other in pairwise(["^", *telling]))


def _roles(terms: list[Term]) -> Iterator[str]:
    """What is in hand and what is wanted: "an email from a name" is not "a name from an email"."""
    role = "wanted"
    for term in terms:
        if term.concept in ("from", "have", "of"):
            role = "given"
        elif term.concept in ("to", "stop"):
            role = "wanted"
        elif term.concept not in _GRAMMAR:
            yield f"{role}:{term.concept}"


def _family(concept: str) -> str:
    return _FAMILY_OF.get(concept, concept)
