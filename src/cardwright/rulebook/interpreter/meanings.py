"""A name that the designer has given a meaning, worked out for a player or a card."""

from __future__ import annotations

from typing import final

from cardwright.rulebook.interpreter.core import Number, Routine, Scope, Thing, Things


@final
class About:
    def __init__(self, routine: Routine, you: Things, this: Things) -> None:
        self.routine = routine
        self.you = you
        self.this = this

    def scope(self, outer: Scope) -> Scope:
        outer.referee.spend(self.routine.slots)
        return Scope(outer.referee, self.routine.slots, self.you.one(outer), self.this.one(outer))


@final
class MeantNumber(Number):
    def __init__(self, about: About, number: Number) -> None:
        self.about = about
        self.number = number

    def get(self, scope: Scope) -> int:
        return self.number.get(self.about.scope(scope))


@final
class MeantThings(Things):
    def __init__(self, about: About, things: Things) -> None:
        self.about = about
        self.things = things

    def all(self, scope: Scope) -> list[Thing]:
        return self.things.all(self.about.scope(scope))
