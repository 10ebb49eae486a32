"""The headers that people and their tools usually give to each input field."""

import re
import unicodedata

_WHOSE = "(?:contact|lead|person|prospect|customer|client|user|your)?s?"
_A_FIRM = "(?:company|organi[sz]ation|org|account|business|corporate|employer|firm)"
_FIRM = f"{_A_FIRM}?s?"
_KIND = (
    "(?:work|business|company|corporate|office|professional|personal|private|home|primary"
    "|main|direct)?"
)
_SPARE = "(?:secondary|tertiary|alternate|alternative|additional|other)"
_MAIL = "(?:adresse)?(?:e?mail|courriel|correo(?:electronico)?)"
_ADDRESS = "(?:address(?:es)?|adres(?:se)?|id|s|value)?"
_SITE = "(?:web(?:site|seite|page)?|site(?:web|internet)?|sitioweb|homepage|www)"
_LINK = "(?:url|link|address)?"
_PHONE = "(?:(?:tele)?phone|tel|telefono?|telefonnummer)"
_MOBILE = "(?:mobile?|cell|handy|portable)"
_NUMBER = r"\d*(?:numbers?|no|value)?\d*"
_COUNTRY = "(?:country(?:(?:or)?region|code|name)?|land|pays|pais|paese)"

# A field's patterns match a whole plain header. A later one counts only where no column matches
# an earlier one: `Name` is a person's name unless there is also a `Full name`. Address books
# number their columns, as in `E-mail 1 - Value`, and the first is the main one.
USUAL = {
    "email": (
        f"{_WHOSE}{_KIND}{_MAIL}1?{_ADDRESS}{_KIND}1?",
        rf"{_WHOSE}{_KIND}{_SPARE}?{_MAIL}\d*{_ADDRESS}{_KIND}{_SPARE}?\d*",
    ),
    "first_name": (
        f"{_WHOSE}(?:first(?:name)?|givenname|forename|fname|vorname|prenom|voornaam)",
        "nombre|nome",
    ),
    "last_name": (
        f"{_WHOSE}(?:last(?:name)?|surname|familyname|lname|nachname|nomdefamille|achternaam"
        "|apellidos?|cognome|sobrenome)",
        "nom",
    ),
    "full_name": (
        f"{_WHOSE}fullname|(?:contact|lead|person|prospect)s?name|nomcomplet|nom(?:bre|e)completo",
        "(?:customer|client|your|display)?names?",
        "contact|person",
    ),
    "domain": (
        f"{_FIRM}(?:web(?:site)?)?(?:domaine?|dominio)(?:name|s)?1?",
        f"{_FIRM}{_SITE}s?1?(?:value|{_LINK})|(?:company|organi[sz]ation|account)(?:url|link)",
        rf"{_FIRM}(?:{_SITE}|domain)\d+(?:value)?",
        "url|emaildomain",
    ),
    "linkedin_url": (rf"{_WHOSE}(?:personal)?linkedin(?:profile)?{_LINK}", "profile(?:url|link)"),
    "company": (
        "(?:company|companies|organi[sz]ation|employer|firm)1?(?:name)?s?|companyaccount"
        "|firma|firmenname|unternehmen|entreprise|societe|empresa|azienda|bedrijf",
        f"(?:associated|current|primary)company(?:name)?|{_A_FIRM}name",
        "accounts?|org|business",
    ),
    "country": (
        f"{_WHOSE}{_COUNTRY}",
        f"(?:{_A_FIRM}|mailing|billing|work|hq|address1?){_COUNTRY}",
        f"(?:home|shipping|other){_COUNTRY}",
    ),
    "phone": (
        f"{_WHOSE}(?:(?:work)?direct(?:dial|line|{_PHONE})|{_MOBILE}{_PHONE}?){_NUMBER}",
        f"{_WHOSE}(?:work|business|primary|main|office)?{_PHONE}{_NUMBER}",
        f"(?:home|other|personal|private){_PHONE}{_NUMBER}",
    ),
    # Outlook has both, and its `Title` holds Mr or Dr.
    "title": (
        f"{_WHOSE}(?:current)?(?:jobtitle|position|designation)|organi[sz]ation1?title|poste|cargo",
        f"{_WHOSE}title",
        "(?:job)?role|job|occupation|funktion|fonction",
    ),
    "industry": (f"{_FIRM}(?:industry|sector)|branche|secteur",),
    "employee_count": (
        f"{_FIRM}(?:(?:numberof|noof|num)?employees|employeecount|headcount)|mitarbeiter(?:zahl)?",
    ),
    "employee_range": (f"{_FIRM}employeerange|{_A_FIRM}size",),
    "query": ("(?:search)?(?:quer(?:y|ies)|terms?|phrases?)|search", "keywords?|questions?"),
    "url": (r"(?:page|article|source|web)?(?:url|link)s?\d*", f"{_FIRM}{_SITE}{_LINK}", "domain"),
}
_ANY_USUAL = "|".join(pattern for patterns in USUAL.values() for pattern in patterns)
# No header is this long, and a cell that is would be slow to match.
MAX_HEADER_LENGTH = 200
# A column called `N` is a row number far more often than it is a setting.
ONLY_WHEN_NAMED = frozenset({"n", "max_chars"})


def plain(header: str) -> str:
    """A header without case, accents, spaces or punctuation: `E-Mail ` is `email`."""
    text = unicodedata.normalize("NFKD", header[:MAX_HEADER_LENGTH]).casefold()
    return "".join(filter(str.isalnum, text))


def rank(header: str, field: str) -> int | None:
    """0 for the usual header of a field, more for a vaguer one, and None for any other."""
    if field in ONLY_WHEN_NAMED:
        return None
    patterns = USUAL.get(field, (plain(field),))
    text = plain(header)
    return next((at for at, pattern in enumerate(patterns) if re.fullmatch(pattern, text)), None)


def is_usual(header: str) -> bool:
    return bool(re.fullmatch(_ANY_USUAL, plain(header)))


def same(header: str, other: str) -> bool:
    return (plain(header) or header.strip()) == (plain(other) or other.strip())


def by_position(column: int) -> str:
    """What a column is called when the sheet gives it no header."""
    return f"Column {column + 1}"
