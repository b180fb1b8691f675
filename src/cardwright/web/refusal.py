"""A request that is turned down, and changes nothing."""

from typing import Any

from cardwright.errors import InputError


class Refusal(InputError):
    """An `InputError` whose HTTP status is something other than 400."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status

    def __reduce__(self) -> tuple[Any, ...]:
        """So that one of any kind can come back from a worker."""
        return _blank, (type(self), *self.args), vars(self)


class NotSaved(Refusal):
    """The disk would not take a change."""

    def __init__(self, reason: str) -> None:
        super().__init__(507, reason)


def _blank(kind: type[Refusal], *args: object) -> Refusal:
    return kind.__new__(kind, *args)
