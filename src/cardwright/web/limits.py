"""How much the server takes before it says no. docs/protocol.md lists the same figures."""

LARGEST_MESSAGE = 16_000  # bytes, on a socket
LARGEST_BODY = 64_000  # bytes, unless a route asks for more
LARGEST_RECORD = 5_000_000  # bytes
LARGEST_PACK = 200_000_000  # bytes
MOST_STEPS = 50_000  # in a record that is sent in
MOST_DISTINCT_CARDS = 5_000
LONGEST_NAME = 24

MESSAGES_A_SECOND, MESSAGE_BURST = 100, 200  # from one connection
TABLES_A_SECOND, TABLE_BURST = 1, 100  # from all guests together
MOST_UNSENT = 256  # messages waiting for one slow connection

MOST_CONNECTIONS = 2_000
MOST_SPECTATORS = 50  # at one table
MOST_TABS = 8  # of one browser at one table
MOST_OPEN_TABLES = 1_000
MOST_STORED_TABLES = 100_000
MOST_LISTED = 100

GREETING_SECONDS = 10
IDLE_SECONDS = 60  # before a table that nobody is at leaves memory
RULES_SECONDS = 5  # for the rules to reach the next question
THINKING_SECONDS = 120  # for a slow bot to choose
TRAINING_SECONDS = 3600  # for the `learned` bot, which takes far longer as pure Python
OPENING_SECONDS = 20  # to import a game's code, which may import a large library
READING_SECONDS = 120  # to read its sheets, or its art
GRACE_SECONDS = 2  # past any of those, before code that will not stop loses its process

# A table that is larger in any of these ways runs in a worker, even if its game is built in.
LIGHT_CARDS, LIGHT_DECK, LIGHT_STEPS = 1_000, 200_000, 1_000  # copies, bytes and steps


class Allowance:
    """A token bucket: `burst` at once, then `rate` a second."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate = rate
        self._burst = burst
        self._left = float(burst)
        self._counted = 0.0

    def take(self, now: float) -> float:
        """Take one and return 0, or return how many seconds it will be until there is one."""
        self._left = min(self._burst, self._left + (now - self._counted) * self._rate)
        self._counted = now
        if self._left < 1:
            return (1 - self._left) / self._rate
        self._left -= 1
        return 0.0
