"""Crowded tables stay in sight on a laptop, and on a phone held either way."""

from playwright.sync_api import expect

from ..visitor import ENDING, LAPTOP, SIDEWAYS_PHONE, SMALL_PHONE

SIZES = [LAPTOP, {"width": 1280, "height": 720}, SMALL_PHONE, SIDEWAYS_PHONE]
IN_SIGHT = ".held, .prompt-bar, .prompt-bar .button, .seat, .zone, .counter, .caption"
OVERLAPS = """selector => {
    const boxes = [...document.querySelectorAll(selector)].map(each => each.getBoundingClientRect());
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return boxes.filter((box, index) => boxes.slice(index + 1).some(other => meet(box, other))).length;
}"""


def faults_at_each_size(visitor, things=IN_SIGHT, apart=".seat, .prompt-bar, .middle-piles, .caption"):
    found = {}
    for size in SIZES:
        visitor.use(size)
        visitor.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        faults = visitor.out_of_sight(things) + ["overlap"] * visitor.page.evaluate(OVERLAPS, apart)
        if faults:
            found[size["width"]] = faults
    return found


def test_six_seats_and_a_picked_card_cover_nothing(visit, server):
    ada = visit()
    options = {"wins_needed": 7, "match_points": 9}
    name = "Wilhelmina Featherstone"
    ada.sit_down(server, "gold-hat", players=6, name=name, options=options, bots=["random"], skip=30)
    ada.play_until(".seat.lit")
    # Only some deals show a rival's card, and the mark for it needs room too.
    hands = ada.page.locator(".seat-badges .look-hand")
    hands.evaluate_all("hands => hands.forEach(hand => hand.classList.add('glimpsed'))")
    assert faults_at_each_size(ada) == {}


def test_a_replay_of_five_with_all_hands_and_its_ending_are_in_sight(visit, server):
    ada = visit()
    options = {"wins_needed": 1, "match_points": 4}
    ada.sit_down(server, "gold-hat", players=5, watch=True, options=options, bots=["random"])
    ada.page.locator(ENDING).wait_for()
    assert faults_at_each_size(ada, f"{ENDING} .button") == {}
    ada.page.get_by_role("link", name="Watch the replay").click()
    slider = ada.page.get_by_role("slider")
    slider.fill(slider.get_attribute("max"))
    expect(ada.page.locator("[data-zone^='Hand']:has(.card-face)")).to_have_count(5)
    assert faults_at_each_size(ada) == {}


def test_a_crowded_middle_wraps_and_shows_each_card_of_a_row(visit, proof_server):
    ada = visit()
    ada.sit_down(proof_server, "sundries", players=3, first=0, bots=["random"])
    ada.wait_for_move()
    expect(ada.page.locator("[data-zone='Row'] .slot")).to_have_count(3)
    expect(ada.page.get_by_role("img", name="Secret: hidden from you")).to_have_count(2)
    expect(ada.page.get_by_role("img", name="Secret: 7")).to_have_count(1)
    apart = "[data-zone='Row'] .card-face, .zone:not([data-zone='Row']), .counter"
    assert faults_at_each_size(ada, apart=apart) == {}


def test_a_market_made_of_piles_is_in_sight_with_its_prices_and_is_bought_from(visit, proof_server):
    ada = visit()
    ada.sit_down(proof_server, "barony", bots=["random"])
    ada.play_until(".prompt:has-text('Buy a card.')")
    assert faults_at_each_size(ada, apart=".zone, .counter") == {}
    expect(ada.page.locator(".middle .price")).to_have_count(13)
    expect(ada.page.locator(".held[data-choice]")).to_have_count(0)
    expect(ada.page.locator("[data-zone='Castle'] .price")).to_have_text("8")
    ada.page.locator("[data-zone='Ditch']").click()
    ada.press("Buy Ditch")
    expect(ada.page.locator(".log")).to_contain_text("You bought Ditch.")


def test_a_trick_lies_towards_those_who_played_to_it(visit, proof_server):
    ada = visit()
    ada.sit_down(proof_server, "tricks", bots=["random"], skip=1)
    ada.play_until(".look-trick .slot")
    left, _, right = ada.page.locator(".ring .seat").evaluate_all(
        "seats => seats.sort((a, b) => a.offsetLeft - b.offsetLeft)"
        ".map(seat => seat.querySelector('h2').textContent)"
    )
    last = ada.page.locator(".look-trick .slot").last
    expect(last.locator(".layer")).to_have_text(right)
    trick = ada.page.locator(".look-trick").bounding_box()
    assert last.bounding_box()["x"] > trick["x"] + trick["width"] / 2
    teams = ada.page.locator(".seat", has_text="Team A"), ada.page.locator(".seat", has_text="Team B")
    assert {left, right} in [set(team.locator("h2").all_text_contents()) for team in teams]


def test_a_number_to_pick_and_the_moves_beside_it_cover_nothing(visit, server):
    ada = visit()
    ada.sit_down(server, "spades", bots=["random"])
    expect(ada.page.get_by_role("button", name="Bid nil")).to_be_visible()
    assert faults_at_each_size(ada, apart=".prompt-actions :is(.button, input)") == {}
