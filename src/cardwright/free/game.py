"""A game at a free table. Like a `LiveGame`, it is its box and its steps."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cardwright.engine.box import Box
from cardwright.engine.driver import Driver
from cardwright.engine.events import Event
from cardwright.engine.game import Result
from cardwright.engine.moves import Question
from cardwright.engine.replay.steps import Playback, Recording, move_step, read_move
from cardwright.engine.seats import EVERYONE, Seat
from cardwright.errors import IllegalMove, MalformedMove, RulesError
from cardwright.free import actions, cards, furniture
from cardwright.free.draft import Draft
from cardwright.free.knowledge import taken_back, with_glimpses
from cardwright.free.opening import lay_out
from cardwright.free.state import Backs, State
from cardwright.wording import listed

MOST_UNDONE = 100  # actions in a row
MOST_STEPS = 45_000  # so that its record can still be opened at a table


class Undoable(NamedTuple):
    number: int
    seat: Seat
    what: str
    before: State


class Thrown(NamedTuple):
    number: int  # of the action
    seat: Seat
    sides: int
    pips: list[int]


class FreeGame:
    """Every seat is asked all the time. An action costs the same however many came before it."""

    def __init__(
        self, box: Box, steps: Sequence[str] = (), chance: Driver | None = None, backs: Backs | None = None
    ) -> None:
        self.box = box
        self.backs = backs or {card: card.back for card in box.cards}
        self.steps = list(steps)
        self.turn = 1  # the number of the next action
        self.result: Result | None = None
        self.questions = [Question(seat, [], "", None) for seat in range(box.players)]
        self.history: deque[Undoable] = deque(maxlen=MOST_UNDONE)
        self.dice: Thrown | None = None
        self._chance = playback = Playback(self.steps, Recording(chance or Driver(), self.steps))

        draft = Draft(box, self.backs, State({}, {}), 0, 0, playback)
        piles, numbers = lay_out(draft)
        self.state = State({pile.id: pile for pile in piles}, {number.id: number for number in numbers})
        self.events: list[Event] = draft.events
        self._serial = draft.serial
        while not playback.finished():
            self._follow(playback)

    def answer(self, seat: Seat, move: str) -> list[Event]:
        """Returns the new events, for no seat's eyes yet. An action that is refused changes nothing."""
        action, saved, told = actions.read_action(move), len(self.steps), len(self.events)
        if saved >= MOST_STEPS and not isinstance(action, actions.End):
            raise IllegalMove(f"This game has taken {MOST_STEPS:,} steps, the limit. End it, and play again.")
        self.steps.append(move_step(seat, move))
        try:
            self._perform(seat, action)
        except IllegalMove:
            del self.steps[saved:]
            raise
        return self.events[told:]

    def _follow(self, playback: Playback) -> None:
        at = playback.played
        if (move := read_move(self.steps[at])) is None:
            raise playback.misfit("a player is to act there")
        playback.played += 1
        try:
            self._perform(move[0], actions.read_action(move[1]))
        except (IllegalMove, MalformedMove):
            playback.played = at
            raise playback.misfit("that cannot be done there") from None

    def _perform(self, seat: Seat, action: actions.Action) -> None:
        if self.result:
            raise IllegalMove("The game is over.")
        draft = Draft(self.box, self.backs, self.state, self._serial, seat, self._chance)
        draft.checked_seat(seat)
        match action:
            case actions.Undo():
                self._undo(draft, action)
            case actions.Roll():
                self._roll(draft, action)
            case actions.End():
                self._end(draft, action)
            case _:
                _DOERS[type(action)](draft, action)
                draft.piles = with_glimpses(self.state.piles, draft.piles, self.box.players)
        if draft.undoable:
            self.history.append(Undoable(self.turn, seat, draft.undoable, self.state))
        self.state, self._serial = draft.state, draft.serial
        self.events += draft.events
        self.turn += 1

    def _undo(self, draft: Draft, action: actions.Undo) -> None:
        if not self.history:
            raise IllegalMove("There is nothing to undo.")
        if self.history[-1].number != action.action:
            raise IllegalMove("Someone else has just acted, so nothing was undone. Look, and undo again.")
        last = self.history.pop()
        draft.piles = taken_back(self.state.piles, last.before.piles, self.box.players)
        draft.numbers = dict(last.before.numbers)
        draft.say("{seat} undid {target}'s {choice}.", target=last.seat, choice=last.what)

    def _roll(self, draft: Draft, action: actions.Roll) -> None:
        pips = [draft.chance.roll(action.sides) for _ in range(action.dice)]
        self.dice = Thrown(self.turn, draft.seat, action.sides, pips)
        if action.sides == 2:
            sides = listed([("heads", "tails")[each - 1] for each in pips], actions.MOST_DICE)
            draft.say("{seat} tossed {choice}.", choice=sides)
            return
        words = "{seat} rolled {choice} on " + ("{amount}d{total}" if action.dice > 1 else "a d{total}")
        words += f": {sum(pips)} in all." if action.dice > 1 else "."
        figures = listed([str(each) for each in pips], actions.MOST_DICE)
        draft.say(words, choice=figures, amount=action.dice, total=action.sides)

    def _end(self, draft: Draft, action: actions.End) -> None:
        winners = sorted({draft.checked_seat(seat) for seat in action.winners})
        self.result = Result(winners, [int(seat in winners) for seat in range(self.box.players)])
        self.questions = []
        draft.say("{seat} ended the game.")


def _deal_again(draft: Draft, _: actions.DealAgain) -> None:
    """Scores last from hand to hand. Secret counters belong to the deal."""
    draft.say("{seat} gathered all the cards, and set up again.")
    try:
        piles, numbers = lay_out(draft)
    except RulesError:  # whose own words might name a card
        raise IllegalMove("The rulebook's set-up could not be carried out with that deal.") from None
    draft.piles = {id: pile._replace(cards=(), glimpses={}) for id, pile in draft.piles.items()}
    for pile in piles:
        draft.put(pile._replace(name=draft.piles[pile.id].name))
    draft.numbers |= {number.id: number for number in numbers if number.viewers != EVERYONE}
    draft.undoable = "new deal"


_DOERS: dict[type[actions.Action], Callable[[Draft, Any], None]] = {
    actions.Move: cards.move,
    actions.Deal: cards.deal,
    actions.Shuffle: cards.shuffle,
    actions.Split: cards.split,
    actions.Sort: cards.sort,
    actions.Flip: cards.flip,
    actions.Turn: cards.turn,
    actions.Mark: cards.mark,
    actions.Look: cards.look,
    actions.Show: cards.show,
    actions.AddPile: furniture.add_pile,
    actions.Arrange: furniture.arrange,
    actions.RemovePile: furniture.remove_pile,
    actions.AddCounter: furniture.add_counter,
    actions.Count: furniture.count,
    actions.RemoveCounter: furniture.remove_counter,
    actions.DealAgain: _deal_again,
}
