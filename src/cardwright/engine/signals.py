"""How a driver stops the rules in mid-turn. Not `Exception`s, so that no rules catch one by accident."""


class Paused(BaseException):
    """The rules reached a question that nobody has answered yet."""


class Impossible(BaseException):
    """A guess at the hidden cards or choices cannot have led to what the seat saw."""


class Diverged(Impossible):
    """The rules took another course, though every card that the seat saw was the same."""
