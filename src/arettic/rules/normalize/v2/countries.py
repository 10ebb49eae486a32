"""A country's ISO code, from its code or its name as people type it."""

from functools import cache

from arettic.rules.normalize.v1.text import clean_text, words
from arettic.rules.normalize.v2.name_lists import word_set

MAX_COUNTRY_LENGTH = 64

# ISO 3166-1, and XK for Kosovo.
COUNTRIES = word_set("""
    AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS
    BT BV BW BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE
    EG EH ER ES ET FI FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM
    HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC
    LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW MX MY MZ NA
    NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW
    SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO
    TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS XK YE YT ZA ZM ZW
""")

# Everyday names that ISO 3166 does not list.
_OTHER_NAMES = {
    "america": "US", "brasil": "BR", "britain": "GB", "brunei": "BN", "capeverde": "CV",
    "deutschland": "DE", "england": "GB", "espana": "ES", "greatbritain": "GB", "holland": "NL",
    "italia": "IT", "ivorycoast": "CI", "korea": "KR", "kosovo": "XK", "nederland": "NL",
    "northernireland": "GB", "osterreich": "AT", "palestine": "PS", "polska": "PL", "russia": "RU",
    "schweiz": "CH", "scotland": "GB", "suisse": "CH", "sverige": "SE", "turkey": "TR", "uae": "AE",
    "uk": "GB", "wales": "GB",
}  # fmt: skip


def clean_country(value: object) -> str:
    code = country_code(clean_text(value, limit=MAX_COUNTRY_LENGTH))
    if code is None:
        raise ValueError("must be a country's name or code, such as Germany or DE")
    return code


def country_code(value: object) -> str | None:
    if not isinstance(value, str) or len(value) > MAX_COUNTRY_LENGTH:
        return None
    key = _key(value)
    return key.upper() if key.upper() in COUNTRIES else _codes().get(key)


def _key(name: str) -> str:
    return "".join(word for word in words(name) if word not in ("and", "the"))


@cache
def _codes() -> dict[str, str]:
    # Imported here because it is slow to load, and most requests never need it.
    import pycountry

    spellings = ("alpha_3", "name", "common_name", "official_name")
    return _OTHER_NAMES | {
        key: country.alpha_2
        for country in pycountry.countries
        for spelling in spellings
        if (key := _key(getattr(country, spelling, "")))
    }
