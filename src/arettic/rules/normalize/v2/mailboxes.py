"""Whether the part of an address before the @, or a profile's handle, fits a person's name.

A mailbox fits if it holds the given name, the family name or both, and the letters that are left
over do not make it someone else's. The more of the names it holds, the more may be left over.
"""

import re
from itertools import product

from arettic.rules.normalize.v1.text import words
from arettic.rules.normalize.v2 import known_names as known
from arettic.rules.normalize.v2 import name_lists as lists
from arettic.rules.normalize.v2.mailbox_pieces import (
    Mailbox,
    Piece,
    family_pieces,
    given_pieces,
)
from arettic.rules.normalize.v2.people import MAX_WORDS, Person
from arettic.rules.normalize.v2.spelling import comparable, plain, same_given_name, script_of

# Mailboxes that belong to a job or a team. One that is not listed still fails to fit a name.
ROLES = lists.word_set("""
    abuse accounting accounts accueil admin administracion administrator admissions ask
    billing biuro booking bookings buchhaltung business careers ceo cfo comercial commercial
    compliance contact contacto contactus contato coo cto customercare customerservice dev
    donotreply dpo email enquiries enquiry events feedback finance founders general hello help
    helpdesk hey hi hostmaster hr info information inquiries investors invoice invoices it jobs
    kontakt legal mail management marketing media news newsletter noc noreply office operations ops
    orders partners partnerships payroll post postmaster pr press privacy purchasing reception
    recruiting recruitment reservations root rrhh sales secretary security service services shop
    staff support talent team test vendas ventas vertrieb webmaster welcome
""")
# What employers and people add to a name, before or after it.
_ADDITIONS = lists.SUFFIXES | lists.word_set("""
    admin cfp consultant contractor ctr dr ext extern external iam its official prof real temp the
""")
MAX_LENGTH = 64
# Fewer letters than this are found in too many other names.
MIN_TELLING_LENGTH = 4
# Many systems cut a user name off here, wherever in the surname that falls.
USER_NAME_LENGTH = 8

_LETTERS = re.compile("[a-z]+")
_TWO_INITIALS = re.compile("[^aeiou]{2}")
_STAFF_NUMBER = re.compile(r"[a-z]?[._-]?[0-9]{3,}[a-z]?|[a-z]{2,4}[._-]?[0-9]{4,}")


def is_staff_number(mailbox: str) -> bool:
    """Whether a mailbox is a code such as `e4471`, which could be anyone's."""
    return bool(_STAFF_NUMBER.fullmatch(mailbox.lower()))


def fits(mailbox: str, person: Person, *, employer: str = "") -> bool:
    """Whether an employer, or the person, could have made this mailbox from the name."""
    if plain(mailbox) == plain(person.text):
        return True
    parts = _parts(mailbox)
    letters = "".join(parts)
    # Initials that spell a role, as `hr` and `it` do, are the role's. A surname is its owner's.
    if not parts or (letters in ROLES and letters not in person.given + person.family):
        return False
    if not comparable(mailbox, person.text):
        return not any(len(part) > 2 and part in ROLES for part in parts)
    # Most mailboxes have one of these forms, and so need none of the lists of names.
    given, family = "".join(person.given), "".join(person.family)
    if letters in (given, family, given[:1] + family, given + family[:1], family + given):
        return True
    transliterated = script_of(mailbox) != script_of(person.text)
    readings = {tuple(parts), tuple(_without_additions(parts, employer))}
    return any(_holds_name(Mailbox.of(one), person, transliterated) for one in readings if one)


def _parts(mailbox: str) -> list[str]:
    untagged = mailbox[:MAX_LENGTH].partition("+")[0].lower().removeprefix("v-")
    return _LETTERS.findall(" ".join(words(untagged))[:MAX_LENGTH])[:MAX_WORDS]


def _without_additions(parts: list[str], employer: str) -> list[str]:
    kept = [
        part
        for part in parts
        if part not in _ADDITIONS and not (len(part) > 2 and employer.startswith(part))
    ]
    # A department beside initials alone, as in `hr.team`, is still the department.
    if any(len(part) > 2 and part not in ROLES for part in kept):
        return [part for part in kept if part not in ROLES]
    return parts if ROLES.intersection(kept) else kept


def _holds_name(box: Mailbox, person: Person, transliterated: bool) -> bool:
    givens = given_pieces(box, person, transliterated=transliterated)
    families = family_pieces(box, person, transliterated=transliterated)
    return (
        any(_is_enough_alone(piece) for piece in givens + families if piece.text == box.letters)
        or any(_are_enough(box, person, *pair) for pair in product(givens, families))
        or any(_is_beside_chinese_name(box, person, family) for family in families)
    )


def _is_enough_alone(piece: Piece) -> bool:
    if piece.extent == "cut":
        return len(piece.text) >= MIN_TELLING_LENGTH and not known.is_name(piece.text)
    return piece.extent == "whole" or (piece.extent == "initials" and piece.role == "given")


def _are_enough(box: Mailbox, person: Person, given: Piece, family: Piece) -> bool:
    if given.start < family.end and family.start < given.end:
        return False
    if _is_someone_elses(box, given, family):
        return False
    before, between, after = box.left_over(given, family)
    if family.extent == "whole":
        if _has_another_double_name(person, between + after):
            return False
        if given.extent == "whole":
            return _may_run_on(box, given, family) and _may_run_on(box, family, given)
        return not before and _fits_whole_surname(box, given, family)
    if before or given.extent == "nickname_initial":
        return False
    # With the surname cut short, the only thing that may be left over is a middle initial.
    middle = between if given.start < family.start else after
    if len("".join(between + after)) > len("".join(middle)) or len("".join(middle)) > 1:
        return False
    starts_with_initial = given.extent == "initials" and given.start == 0
    is_telling = starts_with_initial and len(family.text) > MIN_TELLING_LENGTH
    if middle and "cut" in (given.extent, family.extent) and not is_telling:
        return False
    is_exact = not middle and "cut" not in (given.extent, family.extent)
    return is_exact or len(box.parts) > 1 or not known.is_given_name(box.letters)


def _is_someone_elses(box: Mailbox, given: Piece, family: Piece) -> bool:
    """Whether a piece, with the letters joined to it, is another name: Dan, Daniel or Reeder."""
    name, surname = box.word_around(given, family), box.word_around(family, given)
    # Two letters run into a surname are initials more often than a name.
    is_name = known.is_given_name(name) and (len(name) > 2 or name in box.parts)
    if is_name and (name != given.text or (given.extent == "cut" and family.extent == "whole")):
        return True
    if surname != family.text:
        return len(surname) > 2 and known.is_name(surname)
    # A user name such as `ohart` is cut off anywhere, but `olivia.hart` is not Olivia Hartley.
    is_spelt_out = given.extent == "whole" and len(box.letters) > USER_NAME_LENGTH
    is_word = (is_spelt_out and len(surname) >= MIN_TELLING_LENGTH) or (
        len(surname) > 1 and surname in box.parts
    )
    return family.extent == "cut" and is_word and known.is_surname(surname)


def _has_another_double_name(person: Person, left_over: list[str]) -> bool:
    """Anne-Sophie is not Anne-Marie, and García López is not García Pérez."""
    own = "".join(person.given + person.family)
    others = [word for word in left_over if len(word) > 2 and word not in own]
    if len(person.surnames) > 1 and any(map(known.is_iberian_surname, others)):
        return True
    is_double = sum(len(word) > 1 for word in person.given) > 1
    return is_double and not all(map(known.is_seldom_a_given_name, others))


def _may_run_on(box: Mailbox, piece: Piece, other: Piece) -> bool:
    """Whether the letters joined to a whole name can be something else than more of that name."""
    lead, _, trail = box.word_around(piece, other).partition(piece.text)
    if (
        piece.role == "given"
        and len(trail) > 1
        and not same_given_name(piece.text + trail, piece.text)
    ):
        return False
    return len(piece.text) >= MIN_TELLING_LENGTH or all(
        len(run) < 2 or run in _ADDITIONS or known.is_name(run) or box.adjoins(piece, run, other)
        for run in (lead, trail)
    )


def _fits_whole_surname(box: Mailbox, given: Piece, family: Piece) -> bool:
    """Whether initials or a cut given name, and what is joined to them, go with a surname."""
    lead, _, trail = box.word_around(given, family).partition(given.text)
    if lead or (given.extent == "nickname_initial" and trail):
        return False
    may_be_two = _TWO_INITIALS.fullmatch(trail) or len(given.text) >= MIN_TELLING_LENGTH
    if len(trail) > (2 if may_be_two and len(family.text) >= MIN_TELLING_LENGTH else 1):
        return False
    lead, _, trail = box.word_around(family, given).partition(family.text)
    # Letters that are joined to both names were judged with the given name.
    runs = [run for run in (lead, trail) if run and not box.adjoins(family, run, given)]
    return all(
        (len(run) <= (2 if run == trail else 1) and len(family.text) > MIN_TELLING_LENGTH)
        or (len(run) >= MIN_TELLING_LENGTH and known.is_surname(run))
        or run in _ADDITIONS | lists.PARTICLES
        for run in runs
    )


def _is_beside_chinese_name(box: Mailbox, person: Person, family: Piece) -> bool:
    """Someone known as Kevin Hao has a Chinese given name too, which their employer may use."""
    if family.extent != "whole" or not known.is_chinese_surname("".join(person.family)):
        return False
    given = "".join(person.given)
    if not known.is_given_name(given) or any(map(known.is_chinese_syllable, person.given)):
        return False
    before, after = box.letters[: family.start], box.letters[family.end :]
    if (before and after) or known.is_chinese_given_name(given):
        return False
    return known.is_chinese_given_name(before + after) or bool(_TWO_INITIALS.fullmatch(before))
