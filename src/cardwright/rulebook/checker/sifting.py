"""Whether a filter's test is one whose verdict on each card can be remembered."""

from cardwright.rulebook.interpreter.core import Number, Test
from cardwright.rulebook.interpreter.numbers import Column, Constant, Lookup, Remembered, Sum
from cardwright.rulebook.interpreter.sieves import MOST_CARDS, MOST_FIXED, Sieve
from cardwright.rulebook.interpreter.tests import Both, Compare, Described, Either, Not, Truth
from cardwright.rulebook.interpreter.things import Filter, Slot


def sieve_for(node: Filter, cards: int) -> Sieve | None:
    def is_fixed(part: Number | Test) -> bool:
        match part:
            case Column(cards=Slot(slot=node.slot)) | Constant():
                return True
            case Remembered(slot=slot):
                return slot in dict(node.fixed)
            case Described(card=Slot(slot=node.slot), word=word) | Lookup(word=word):
                return is_fixed(word)
            case Not(test=test) | Truth(test=test):
                return is_fixed(test)
            case Compare() | Sum():
                return is_fixed(part.left) and is_fixed(part.right)
            case Both() | Either():
                return is_fixed(part.first) and is_fixed(part.second)
        return False

    fits = cards <= MOST_CARDS and len(node.fixed) <= MOST_FIXED and is_fixed(node.test)
    return Sieve(node.slot, node.test, node.fixed, cards) if fits else None
