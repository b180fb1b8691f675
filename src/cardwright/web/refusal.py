"""A request that is turned down, and changes nothing."""

from cardwright.errors import InputError


class Refusal(InputError):
    """An `InputError` whose HTTP status is something other than 400."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class NotSaved(Refusal):
    """The disk would not take a change."""

    def __init__(self, reason: str) -> None:
        super().__init__(507, reason)
