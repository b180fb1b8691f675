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
    spy spied, study studied, ship shipped, rob robbed, grab grabbed
"""
_REGULAR = """
    accept accuse activate add advance aim answer approve arrest ask attack awaken banish bank blast block
    bluff boost borrow brew bribe burn call capture challenge charge check claim climb collect command
    complete conjure continue convert convince cook count counter cover craft cure damage decide declare
    decline defend deliver demand deploy destroy discard discover dive dodge double draft drain enchant end
    escape evolve exchange exhaust exile expand explore farm fill finish fire fish fix fold follow forge
    gain gather guard guess harm harvest haul heal help hint hire hunt inspect invest investigate invite
    join kill knock launch learn load lock look march mark meld mend mine mix move mulligan name nominate
    object offer open order pass peek pick place plant play poison predict prepare press promote propose
    protect purchase push quench question raid raise react recover recruit redraw refresh refuse reject
    release reload remove rent repair replace request reroll rescue research reserve resign rest retire
    retreat return reveal revive roll sabotage sacrifice sail save score scout search select serve settle
    share shuffle smuggle sneak stack start stash stay store strengthen summon surface surrender switch
    target tax trade train transfer trash travel trump tuck turn unlock upgrade use visit vote wade wager
    wait walk wander watch water work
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
