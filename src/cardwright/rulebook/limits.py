"""What a rulebook may not exceed. It may come from a stranger, so each is refused quickly."""

from typing import Final

LARGEST_FILE: Final = 500_000  # bytes
MOST_LINES: Final = 5_000
LONGEST_LINE: Final = 1_000  # letters, of a cell's line too
LONGEST_NAME: Final = 8  # words
DEEPEST: Final = 16  # indents
DEEPEST_PHRASE: Final = 40  # phrases within phrases
MOST_PIECES: Final = 200  # places and numbers, counting a player's once
MOST_ALIKE: Final = 30  # places of one name
MOST_CARDS: Final = 20_000  # copies
MOST_PROBLEMS: Final = 100

MOST_TURNS: Final = 10_000
MOST_STEPS: Final = 2_000_000  # in a turn: a card or player looked at is one, and a sentence `SENTENCE`
SENTENCE: Final = 20
DEEPEST_CALL: Final = 30  # actions, cards and triggers that set each other off
LARGEST_NUMBER: Final = 10**9
MOST_MOVES: Final = 3_000  # in one question
