"""Run! Fire! positions for rule tests."""

from cardwright.library.opening import open_box
from tests.games.scripted import Scene

FIRE, RUN = "Fire", "Run"
BOX = open_box("run-fire")


def put(*kinds):
    return [f"put down [{kind}]" for kind in kinds]


def bet(kind, coins):
    return f"bet on [{kind}] {coins}"


MIXED = put(FIRE, RUN, RUN)


class Ranch(Scene):
    def __init__(self, **options):
        super().__init__(BOX.but(options=options))

    def round(self, *bets, turns_up=FIRE, piled=MIXED, shows=FIRE):
        """The next dealer's round. The bets are in the order that they are made."""
        self.turn(self.table.up_next, *piled, *bets, draws=[shows, turns_up])

    def end_with(self, hands, coins):
        """Finish the game with these hands and coins."""
        self.table.turn = 3
        self.pay(*coins)
        for seat, hand in enumerate(hands):
            self.lay("Hand", hand, seat)
        self.table.result = self.table.game.result()

    def pay(self, *coins):
        for seat, held in enumerate(coins):
            self.counter("Coins", seat).set(held)

    @property
    def coins(self):
        return [self.counter("Coins", seat).value for seat in range(3)]
