"""The step that offers options: to one player, to several at once, or as a reaction."""

from __future__ import annotations

from typing import Final, final

from cardwright.engine.moves import Move
from cardwright.engine.seats import EVERYONE
from cardwright.rulebook.interpreter.core import (
    CANCEL,
    GO_ON,
    NO_SEAT,
    NOTHING,
    PLAYERS,
    SKIP,
    Answer,
    Offers,
    Scope,
    Step,
    Test,
    Thing,
    Things,
    knowers_of,
    run,
)
from cardwright.rulebook.interpreter.offers import (
    FIRST,
    Label,
    Moves,
    begin_offering,
    end_offering,
    tell_of_no_choice,
)
from cardwright.rulebook.interpreter.picks import Pick, faces_of, picked
from cardwright.rulebook.interpreter.shortcuts import Shortcut, shortcut_for
from cardwright.rulebook.interpreter.speech import Sentence
from cardwright.rulebook.limits import MOST_MOVES
from cardwright.wording import listed

# Who is asked.
ONE: Final = 0
TOGETHER: Final = 1
REACTION: Final = 2
RACE: Final = 3


@final
class Option:
    def __init__(self, label: Label, test: Test | None, first: Step | None, last_resort: bool) -> None:
        self.label = label
        self.test = test
        self.first = first
        self.last_resort = last_resort  # offered only if none above it is
        self.declines = False
        self.shortcut: Shortcut | None = None
        self.words = label.verb  # in a prompt: "play a card"


def prompt_for(options: list[Option]) -> str:
    words = listed(list(dict.fromkeys([option.words for option in options])), joint="or")
    return f"{words[:1].upper()}{words[1:]}."


@final
class Choose(Step):
    def __init__(self, how: int, who: Things, slot: int, options: list[Option], prompt: Sentence) -> None:
        super().__init__()
        self.how = how
        self.who = who
        self.slot = slot  # for the one who is choosing; the next is for whether they did anything
        self.options = options
        self.prompt = prompt
        self.secret = False
        self.is_quick: bool | None = None  # known once the actions that it calls have been read
        self.lists_options = False  # the prompt does, so it can leave out those that are not offered
        self.twins = len({option.label.verb for option in options}) < len(options)
        first = options[0].first
        # One option that picks several cards is that pick, with no question before it.
        self.only: Pick | None = None
        if len(options) == 1 and options[0].test is None and isinstance(first, Pick):
            self.only = first if first.several is not None and not first.several.conditional else None

    def run(self, scope: Scope) -> None:
        scope.slots[self.slot + 1] = NOTHING
        if self.how == ONE:
            seat = self.who.one(scope).seat
            if seat != NO_SEAT and (scope.referee.table.listening or not self._ask_quickly(scope, seat)):
                self._ask_one(scope, seat)
        elif self.how == TOGETHER and self.only is not None:
            self._pick_together(scope, self.only)
        else:
            self._ask_several(scope)

    def ends_opening(self, after_pick: bool) -> bool:
        return self.how != REACTION

    def offer(self, offers: Offers, scope: Scope) -> None:
        """A move is made whole before anyone reacts to it."""
        if self.how == REACTION:
            offers.go_on(self.after, scope)
        else:
            offers.found()

    def _ask_quickly(self, scope: Scope, seat: int) -> bool:
        """False, with nothing done, unless every option has a shortcut that serves."""
        if self.is_quick is None:
            for option in self.options:
                option.shortcut = shortcut_for(option.label.verb, option.first)
            self.is_quick = not self.secret and all([option.shortcut is not None for option in self.options])
        if not self.is_quick:
            return False
        referee, moves, offered = scope.referee, list[Move](), 0  # a bit for each option
        scope.slots[self.slot] = PLAYERS[seat]
        referee.knowers = EVERYONE
        for index, option in enumerate(self.options):
            before, shortcut = len(moves), option.shortcut
            if not (option.last_resort and before) and (option.test is None or option.test.holds(scope)):
                if shortcut is None or not shortcut.add_to(moves, scope, seat):
                    return False
                if len(moves) > before:
                    if self.twins and offered:
                        return False
                    offered |= 1 << index
        if len(moves) == 0 or len(moves) > MOST_MOVES or (len(moves) == 1 and self._declines(offered)):
            return False
        referee.knowers = EVERYONE
        move, index = referee.table.ask(seat, moves), 0
        while not (offered & 1 << index and self.options[index].label.verb == move.verb):
            index += 1
        shortcut = self.options[index].shortcut
        pick = None if shortcut is None else shortcut.pick
        if pick is not None:
            hand = referee.hands[seat]
            scope.slots[pick.slot] = Thing(
                move.card, hand, None, EVERYONE if pick.shown else knowers_of(hand)
            )
        self._carry_out(scope, seat, index, None, pick)
        return True

    def _declines(self, offered: int) -> bool:
        for index, option in enumerate(self.options):
            if option.declines and offered & 1 << index:
                return True
        return False

    def _ask_one(self, scope: Scope, seat: int) -> None:
        if self.only is not None:
            self._carry_out(scope, seat, 0, None)
            return
        moves = self._moves(scope, seat)
        hidden = end_offering(moves)
        if not moves.moves or (
            not hidden and len(moves.moves) == 1 and self.options[moves.options[0]].declines
        ):
            if hidden:
                tell_of_no_choice(scope.referee, seat)
            return
        table, prompt = scope.referee.table, self._prompt(scope)
        if table.listening and self.lists_options:
            prompt = prompt_for([self.options[option] for option in moves.options])
        index = moves.index(table.ask(seat, moves.moves, prompt))
        self._carry_out(scope, seat, moves.options[index], moves.chains[index])

    def _ask_several(self, scope: Scope) -> None:
        table = scope.referee.table
        offered: dict[int, Moves] = {}
        for player in self.who.all(scope):
            moves = self._moves(scope, player.seat)
            hidden = end_offering(moves)
            if moves.moves or (hidden and self.how == REACTION):  # whoever might hold a reaction is asked
                offered[player.seat] = moves
            elif hidden:
                tell_of_no_choice(scope.referee, player.seat)
        if not offered:
            return
        asked, prompt = {seat: moves.moves for seat, moves in offered.items()}, self._prompt(scope)
        answers: dict[int, Move] = {}
        if self.how == TOGETHER:
            answers = table.ask_all(asked, prompt)
        elif first := table.react(asked, prompt) if self.how == REACTION else table.ask_any(asked, prompt):
            answers[first[0]] = first[1]
        for seat, move in answers.items():
            moves = offered[seat]
            index = moves.index(move)
            self._carry_out(scope, seat, moves.options[index], moves.chains[index])
        if self.how == REACTION and scope.referee.signal == CANCEL:
            scope.referee.signal = SKIP

    def _pick_together(self, scope: Scope, pick: Pick) -> None:
        among: dict[int, list[Thing]] = {}
        alike: dict[tuple[int, int, str], list[int]] = {}  # one question has the same bounds for all
        for player in self.who.all(scope):
            scope.slots[self.slot] = player
            things = among[player.seat] = pick.seen_by(scope, player.seat)
            least, most = pick.bounds(scope, len(things))
            alike.setdefault((least, most, pick.says_of(things, player.seat)), []).append(player.seat)
        answers: dict[int, Thing] = {}
        for (least, most, says), seats in alike.items():
            asked = {seat: faces_of(among[seat]) for seat in seats}
            chosen = scope.referee.table.pick_all(asked, least, most, self._prompt(scope), says=says)
            for seat, cards in chosen.items():
                answers[seat] = picked(among[seat], cards)
        for seat in among:
            self._carry_out(scope, seat, 0, Answer(pick, answers[seat], None, FIRST))

    def _moves(self, scope: Scope, seat: int) -> Moves:
        referee = scope.referee
        moves = Moves(referee, seat, self.secret, self.options[0].label)
        scope.slots[self.slot] = PLAYERS[seat]
        begin_offering(referee)
        for index, option in enumerate(self.options):
            if not (option.last_resort and moves.moves) and (option.test is None or option.test.holds(scope)):
                moves.option, moves.label = index, option.label
                moves.go_on(option.first, scope)
        if self.twins:
            moves.drop_twins()
        referee.line = self.line
        return moves

    def _carry_out(
        self, scope: Scope, seat: int, option: int, answers: Answer | None, done: Step | None = None
    ) -> None:
        outer, scope.answers = scope.answers, answers
        scope.slots[self.slot] = PLAYERS[seat]
        run(self.options[option].first if done is None else done.after, scope)
        scope.answers = outer
        if not self.options[option].declines:
            scope.slots[self.slot + 1] = PLAYERS[seat]
        if scope.referee.signal == SKIP:
            scope.referee.signal = GO_ON

    def _prompt(self, scope: Scope) -> str:
        return self.prompt.plain(scope) if scope.referee.table.listening else ""
