"""Hidden roles: spies who meet unseen, and a count of secret votes."""

from cardwright import Game, Move, Result

HELP, SPOIL = Move("help"), Move("spoil")


class Roles(Game):
    title = "Safe House"
    summary = "Two of you are spies. The loyal need three missions to succeed, and the spies three to fail."
    min_players = max_players = usual_players = 5

    def __init__(self, table):
        super().__init__(table)
        self.bag = table.zone("Roles", "deck", table.cards, fleeting=True)
        self.roles = table.zones("Role", "hand")
        self.won, self.lost = table.counter("Won"), table.counter("Lost")

    def spies(self):
        return [seat for seat, role in enumerate(self.roles) if role.cards[0].key == "Spy"]

    def setup(self):
        for role in self.roles:
            self.bag.deal(to=role)
        for spy in self.spies():
            self.roles[spy].show(to=self.spies(), secretly=True)
        first, second = self.spies()
        self.table.disclose("The spies were {seat} and {target}.", first, target=second, seen_by=self.spies())

    def turn(self, seat):
        table = self.table
        takes = [
            Move("choose", target=other, says="{seat} took {target} along.")
            for other in table.left_of(seat)[:-1]
        ]
        team = [seat, table.ask(seat, takes, "Who goes with you?").target]
        acts = table.ask_all(
            {each: [HELP, SPOIL] if each in self.spies() else [HELP] for each in team}, "In secret."
        )
        spoilers = sum(move is SPOIL for move in acts.values())
        table.disclose("The mission had {amount:spoiler}.", amount=spoilers)
        (self.lost if spoilers else self.won).add(1)

    def result(self):
        if 3 in (self.won.value, self.lost.value):
            return Result.highest(
                [int((seat in self.spies()) == (self.lost.value == 3)) for seat in self.table.seats]
            )
        return None
