"""What a move is called, and how the log tells of it, from the words that the designer gave it."""

import re

from cardwright.rulebook.interpreter.offers import Label
from cardwright.rulebook.interpreter.speech import spoken
from cardwright.rulebook.reading.words import stem

_IRREGULAR = """
    bet bet, bid bid, build built, buy bought, cast cast, catch caught, choose chose, cut cut, deal dealt,
    dig dug, do did, draw drew, eat ate, feed fed, fight fought, find found, flee fled, fly flew, get got,
    give gave, go went, hide hid, hit hit, hold held, keep kept, lay laid, lead led, leave left, lose lost,
    make made, pay paid, put put, run ran, say said, see saw, sell sold, send sent, set set, shoot shot,
    show showed, spend spent, split split, stand stood, steal stole, stick stuck, strike struck, take took,
    tell told, throw threw, win won, stop stopped, drop dropped, flip flipped, skip skipped, swap swapped,
    tap tapped, equip equipped, scrap scrapped, cancel cancelled, bury buried, copy copied, try tried,
    spy spied, ship shipped, rob robbed, grab grabbed
"""
_REGULAR = """
    accept accuse activate add aim answer approve arrest ask attack bank block bluff borrow burn call
    capture challenge check claim collect complete cook counter cover craft cure damage declare decline
    defend deliver destroy discard dive double draft end exchange explore finish fish fold follow gain
    gather guard guess harvest heal help hint hire inspect join knock launch look meld move name nominate
    offer open pass peek pick place plant play press propose protect push raid raise react recruit refuse
    reject remove repair reserve rest return reveal roll sabotage sail save score scout search shuffle start
    stay store summon surface trade trash trump tuck turn use vote wait
"""
_PAST = dict(pair.split() for pair in _IRREGULAR.split(","))
_PAST |= {verb: verb.removesuffix("e") + "ed" for verb in _REGULAR.split()}
_BY_STEM = {stem(verb): verb for verb in _PAST}


def plain_verb(text: str) -> str:
    """ "Discards a card" as "discard a card"."""
    first, _, rest = " ".join(text.split()).partition(" ")
    return f"{_BY_STEM.get(stem(first), first[:1].lower() + first[1:])} {rest}".strip()


def label_for(text: str, tells_itself: bool = False) -> Label:
    """`tells_itself` if its first step will say in the log just what was done."""
    verb = re.sub(r"\btheir\b", "your", plain_verb(spoken(text).translate(str.maketrans("[]", "()"))))
    first, space, rest = re.sub(r"\byour\b", "{seat}'s", verb).partition(" ")
    if first not in _PAST:
        return Label(verb, f"{{seat}} chose “{spoken(text)}”:", f"{{seat}} chose “{spoken(text)}”.")
    past = f"{{seat}} {_PAST[first]}{space}{rest}"
    return Label(verb, past, f"{{seat}} chose to {first}{space}{rest}." if tells_itself else f"{past}.")
