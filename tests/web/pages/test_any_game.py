"""A game that the pages have never heard of, with the most seats, a huge hand and every kind of move."""

from playwright.sync_api import expect

from .visitor import ENDING, PHONE

RULES = """
from cardwright import Game, Move, Result


class Oddments(Game):
    title = "Oddments"
    max_players = 12
    who_starts = "Who is oddest?"

    def __init__(self, table):
        super().__init__(table)
        self.deck = table.zone("Deck", "deck", table.cards)
        self.market = table.zone("Market", "row")
        self.hands = table.zones("Hand", "hand")
        self.mood = table.counter("Mood", words=["Calm", "Cross"])

    def setup(self):
        self.deck.fill(self.market, 1)
        self.deck.fill(self.hands[0], 25)
        for hand in self.hands[1:]:
            self.deck.fill(hand, 2)

    def turn(self, seat):
        ask, hand = self.table.ask, self.hands[seat].distinct()
        says = "Swapped {card} with {target} for {other}, {choice}."
        ways = [(other, choice) for other in hand[:2] for choice in ("gladly", "sadly")]
        ask(seat, [
            Move("swap", card, target=target, other=other, choice=choice, says=says)
            for card in hand for target in (3, 11) for other, choice in ways
        ])
        self.mood.set(2)
        paid = "Paid {target} {amount}."
        ask(seat, [Move("pay", target=5, amount=n, says=paid) for n in range(10, 90, 10)])
        ask(seat, [Move("pass"), Move("buy", self.market.top, says="Bought it.")], at=self.market)

    def result(self):
        return Result([], [0] * len(self.table.seats))
"""


def test_a_designers_game_is_drawn_and_played_from_its_description(visit, serve, tmp_path):
    folder = tmp_path / "oddments"
    folder.mkdir()
    (folder / "rules.py").write_text(RULES, encoding="utf-8")
    (folder / "rules.md").write_text("# Oddments\n", encoding="utf-8")
    (folder / "cards.csv").write_text("name,count\nButton,30\nThimble,30\n", encoding="utf-8")
    ada = visit(size=PHONE)
    page = ada.page
    ada.sit_down(serve(folder), "oddments", players=12)
    names = page.locator(".board .seat-name")
    expect(names).to_have_count(11)
    expect(page.locator(".held")).to_have_count(25)
    assert ada.out_of_sight(".held, .seat, .prompt-bar") == []

    page.locator(".held").last.click()
    expect(page.locator(".seat-aim:visible")).to_have_count(2)
    page.locator("[data-seat='11'] .seat-aim").click()
    page.locator("[data-choice='move']", has_text="Button, sadly").click()
    expect(page.get_by_role("img", name="Mood: Cross")).to_be_visible()

    page.locator("[data-seat='5'] .seat-aim").click()
    ada.press("More")
    ada.click_on()
    page.locator("[data-zone='Market'] [data-choice]").click()
    ada.click_on()

    expect(page.locator(ENDING)).to_contain_text("Nobody wins")
    fifth, last = names.nth(4).text_content(), names.last.text_content()
    assert ada.log()[-3:] == [
        f"Swapped Thimble with {last} for Button, sadly.",
        f"Paid {fifth} 20.",
        "Bought it.",
    ]
