"""Words that reading and matching names need, beyond those that the libraries know.

The lists are model-written, in lower-case ASCII.
"""

from arettic.rules.normalize.v1 import names as v1


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = v1.TITLES | word_set("adv ca capt cs dott dra engr herr frau ing ir lic mag mme pani sra")
# These come before a name in a list of officials or clergy, and the parser does not know them.
OFFICES = word_set("""
    alderman assemblyman assemblywoman congressman congresswoman councillor councilman councilor
    councilwoman cllr
""")
SUFFIXES = v1.SUFFIXES | word_set("filho jnr junior pmp snr")
PARTICLES = v1.PARTICLES | word_set("ben bint binti d e het i ni o op t vd y")
# These begin a family name when they stand between two other names.
FAMILY_PREFIXES = word_set("abou abu ait ben des lo mc mhic nic ould san santa santo ui")
# Honorifics, and short forms of Muhammad, that come before the name which is used.
BEFORE_A_GIVEN_NAME = word_set("md mohd muhd sheikh shri")
# The Irish surnames that usually begin with O'.
AFTER_O = word_set("""
    brien byrne callaghan connell connor dea doherty donnell donoghue donovan dowd driscoll dwyer
    farrell flaherty gorman grady halloran hara hare keefe keeffe leary loughlin mahony malley meara
    neal neil neill reilly riordan rourke shaughnessy shea sullivan toole
""")

# What people put after their names to say what they do.
JOB_WORDS = word_set("""
    accountant advisor agent analyst architect associate attorney atty author broker candidate ceo
    certified cfo chartered chief cio cmo co coach cofounder consultant coo corp cto designer
    developer director engineer entrepreneur executive expert fellow founder gmbh head hiring inc
    investor lawyer lead leader llc ltd manager marketer marketing mentor officer owner partner
    president principal professor realtor recruiter retired sales senior speaker specialist
    strategist vp writer
""")
# These are no one's surname, so they need no comma to set them apart from one.
BARE_JOB_WORDS = word_set("""
    accountant analyst architect assoc attorney atty ceo certified cfo chartered cio cmo cofounder
    consultant consulting coo cto designer developer director engineer entrepreneur founder hiring
    manager marketing photography realtor recruiter specialist strategist vp
""")
COMPANY_WORDS = word_set("""
    associates college communications company corporation foundation group institute labs llp plc
    services software solutions studio systems technologies university
""")

# Usual second given names, which a reader could take for a surname.
MIDDLE_NAMES = word_set("""
    alberto ann anne augusto beatriz beth carlos cristina eduardo felipe filipe gabriel guilherme
    henrique jane jo jose kate louise luis luiz lynn maria marie otavio pablo paulo sue vinicius
    vitor
""")

# Family names that are written first, and are seldom anyone's given name.
LEADING_SURNAMES = word_set("bui dang huynh ngo nguyen pham phan tran truong vo")
KOREAN_SURNAMES = word_set("""
    ahn bae cho choi han hong hwang jang jeong jung kang kim kwon lee lim oh park seo shin song
    yoon
""")
# The commonest, in Mandarin, Cantonese and Hokkien.
CHINESE_SURNAMES = word_set("""
    chan chang chen cheng cheung chow chua goh guo ho hsu hu huang koh lam lau leung li lin liu lu
    ng ong sun tan tay teo teoh tsai wang wong wu xu yang yeo yu zhang zhao zheng zhou zhu
""")
# A Vietnamese middle name that follows the family name.
VIETNAMESE_MIDDLES = word_set("thi van")
