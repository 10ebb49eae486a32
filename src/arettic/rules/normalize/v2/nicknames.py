"""The other forms of a given name: its nicknames, spellings and usual translations."""

from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING

from arettic.rules.normalize.v1.text import words

if TYPE_CHECKING:
    from nicknames import NickNamer

# Each line is one given name: its spellings, short forms and usual translations. The list is
# model-written.
_FORMS = """
    abdullah abdallah abdulla abd
    agnieszka aga agnes
    ahmed ahmad ahmet
    alberto beto albert
    alexander aleksandr aleksander alexandre alejandro alessandro oleksandr alex sasha sandro sander
    alexandra aleksandra alejandra alessandra oleksandra alex sasha sandra ola
    alexei aleksey alexey oleksiy oleksii alex lyosha alyosha
    anastasia anastasiya nastya stacy
    andrew andres andreas andrei andrey andriy andrzej andre andy drew
    anna ania anya anne ann annie
    anthony antonio antonino antoine antony anton tony toni tonio
    avraham abraham avi abe
    barbara basia barb
    catherine katherine kathryn katharina katarzyna ekaterina katerina kate katya kasia cathy
    charles carlos charlie chuck
    christopher krzysztof cristobal christoph chris kris kit topher
    concepcion concha conchita
    cornelis kees cees cor
    dimitrios dimitris jim
    dmitry dmitri dmitriy dmytro dima mitya
    dolores lola loli
    edward eduardo ed eddie ted ned lalo edu
    elena yelena olena helen lena
    elizabeth elisabeth elzbieta liz lizzie beth betty betsy libby
    enrique quique kike henry
    eugene evgeny yevgeny evgeniy yevhen zhenya
    fatima fatma fatimah
    francisco francesco paco pancho curro fran frank chico
    frederick friedrich fritz fred
    george georgios giorgos yorgos jorge georg
    gabriela gabriella gabrielle gaby gabi
    guadalupe lupe lupita
    henry heinrich hendrik heinz henk hank harry
    ignacio nacho inaki
    irina iryna ira irene
    isabel isabelle isabella isa izzy bella
    jacob jakub jakob jacobus kuba jaap jake
    james jim jimmy jamie seamus
    jeffrey geoffrey jeff geoff
    jesus chuy chucho
    joanna asia
    joachim achim jochen
    johannes johann hans hannes jan
    john ioannis yannis giannis jack
    joseph jose giuseppe josef jozef joe pepe beppe sepp
    konstantinos konstantin kostas costas kostya gus
    lawrence laurence larry
    malgorzata gosia margaret
    manuel manolo manu manny
    margaret maggie meg peggy
    maria mariya masha mary marie
    matthew mateusz matthias mathieu matteo matt
    mercedes merche meche
    michael mikhail michal mykhailo miguel mike misha
    mohammed muhammad mohamed mohammad muhammed mohamad mohd md mo moe
    natalia natalya nataliya natalie natasha
    nicholas nikolai nikolay nikolaos nicolas nikos nick kolya
    olga olha olya
    olivia liv livvy
    patrick padraig paddy pat
    pavel pavlo pasha paul
    peter piotr pyotr petr pieter piet pete
    richard ricardo dick rick rich
    robert roberto bob bobby rob bert beto
    sean shawn shaun
    sergei sergey serhii serhiy serge seryozha
    stephen steven stefan stephan steve
    tatiana tatyana tetiana tanya
    thomas tomas tomasz tomek tom
    venkatesh venkataraman venkat venky
    vladimir volodymyr vlad volodya vova
    william guillermo willem wilhelm bill billy will liam memo wim
    wojciech wojtek
    yitzhak isaac itzik
    yusuf youssef yousef yosef yossi
"""
# Each line is a name with the everyday forms of it that start with another letter.
_OTHER_INITIALS = """
    alexander aleksandr sasha
    alexandra sandra sandy sasha
    amanda mandy
    andrew drew
    anthony antonio tony toni
    catherine katherine kathryn cathy kathy kate katie
    christina tina
    edward theodore ted
    ekaterina katya kate
    elizabeth beth betty betsy liz lizzie libby
    eugene gene
    francisco paco
    guillermo memo
    ignacio nacho
    jeffrey geoffrey jeff geoff
    johannes hans
    jose pepe
    malgorzata gosia
    margaret peggy
    olivia liv
    patricia trish tricia
    rebecca becky becca
    richard dick
    robert bob bobby
    virginia ginny
    william bill billy liam
"""


def are_forms_of_one_name(one: str, other: str) -> bool:
    if other in _groups(_FORMS).get(one, ()) or other in _listed_forms().get(one, ()):
        return True
    # Two nicknames of one name, as Rob and Bobby are. Mary and Ann are names in their own right.
    known = _english()
    are_nicknames = all(len(known.nicknames_of(name)) < 3 for name in (one, other))
    return are_nicknames and bool(known.canonicals_of(one) & known.canonicals_of(other))


def initials_of(name: str) -> set[str]:
    """The letters that can stand for a given name: Robert is R or, as Bob, B."""
    return {form[:1] for form in (name, *_groups(_OTHER_INITIALS).get(name, ()))}


@cache
def _english() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()


@cache
def _groups(lines: str) -> dict[str, set[str]]:
    """For each name, all the names that share a line with it."""
    forms = defaultdict(set)
    for group in map(str.split, lines.splitlines()):
        for name in group:
            forms[name].update(group)
    return dict(forms)


@cache
def _listed_forms() -> dict[str, set[str]]:
    """For each name, the forms that nameparser and nicknames list for it."""
    # Imported here because it is slow to load, and most addresses fit without it.
    from nameparser import Lexicon

    lexicon = Lexicon.default()
    pairs = [
        (word, name)
        for word in lexicon.words(kind="familiar")
        for reading in lexicon.readings_of(word)
        for name in dict(reading.properties).get("short_for", ())
    ]
    pairs += [(one, name) for name, some in _english().nickname_lookup.items() for one in some]
    forms = defaultdict(set)
    for pair in pairs:
        one, other = ("".join(words(name)) for name in pair)
        # The lists also link whole names that only look alike, such as Andrew and Andrea.
        if not (len(one) > 4 and one[:-1] == other[:-1] and "a" in (one[-1], other[-1])):
            forms[one].add(other)
            forms[other].add(one)
    return dict(forms)
