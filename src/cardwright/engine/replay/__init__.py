"""A game as its steps: pausing it, writing it down, and playing it again."""
