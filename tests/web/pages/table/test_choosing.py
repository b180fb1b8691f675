"""Each way of making a move, and each way of not making one."""

import json

import pytest
from playwright.sync_api import expect

from ..visitor import ASKED, ENDING, SMALL_PHONE

PICKED = "[aria-pressed='true']"


@pytest.fixture
def sit(visit, proof_server):
    def sit_down(scene, **how):
        ada = visit(**how)
        ada.sit_down(proof_server, "sundries", options={"scene": scene}, first=0, bots=["random"])
        ada.wait_for_move()
        return ada

    return sit_down


def press_cards(visitor, *names):
    for name in names:
        visitor.click(visitor.page.locator(f".held[data-held='{name}']:not({PICKED})").first)


def sent(visitor):
    expect(visitor.page.locator(ASKED)).to_contain_text("That was all.")
    return visitor.moves_sent


def test_pressing_a_rivals_card_reads_it_and_only_the_name_plate_plays(toucher, server):
    ada, page = toucher, toucher.page
    ada.use(SMALL_PHONE)
    ada.sit_down(server, "gold-hat", players=3, options={"match_points": 30}, skip=9, bots=["random"])
    ada.play_until(".ring .seat.lit [data-zone^='Opponent'] .slot")
    before = list(ada.moves_sent)
    seat = page.locator(".ring .seat.lit:has([data-zone^='Opponent'] .slot)").first

    ada.click(seat.locator("[data-zone^='Opponent'] .slot"), touch=True)
    expect(page.locator("dialog.reader .card-face")).to_be_visible()
    ada.press("Close")
    ada.click(seat.locator(".track-rail"), touch=True)
    expect(page.locator(".seat.aimed")).to_have_count(1)
    assert ada.is_asked()
    assert ada.moves_sent == before

    ada.click_on()
    page.wait_for_function("!document.querySelector('.seat.aimed')")
    assert len(ada.moves_sent) == len(before) + 1


def test_a_card_in_a_lit_place_is_only_aimed_at_but_an_empty_place_takes_the_move(sit):
    ada = sit("places")
    target = ada.page.locator("[data-place='Field#2']")
    expect(target).to_have_accessible_name("Dog, turned, Wound: 2, over Dog. Field, row 1, column 2")
    for _ in range(2):
        ada.click(target)
    ada.press("Read")
    expect(ada.page.get_by_role("dialog")).to_contain_text("× 2 · turned · Wound: 2")
    ada.press("Close")
    assert ada.moves_sent == []
    ada.click(ada.page.locator("[data-place='Field#4']"))
    (move,) = sent(ada)
    assert "Field#4" in move


def test_a_hint_says_that_it_is_coming_and_is_dropped_once_the_player_picks(sit):
    ada = sit("meld")
    thinking = ada.page.evaluate(
        """() => {
            document.querySelector("[aria-label='Hint']").click();
            const said = document.querySelector('.prompt-actions').textContent;
            document.querySelector(".held[data-held='Bee']").click();
            return said;
        }"""
    )
    assert thinking == "Thinking…"
    while not ada.hints:
        ada.page.wait_for_timeout(50)
    expect(ada.page.locator(ASKED)).to_contain_text("Bee. Add another card.")
    press_cards(ada, "Cat")
    ada.click_on()
    assert sent(ada) == ["meld [Bee] [Cat]"]


def test_a_move_of_several_cards_is_built_from_them(sit):
    ada = sit("meld")
    press_cards(ada, "Bee", "Ant", "Ant")
    expect(ada.page.locator(PICKED)).to_have_count(2)
    ada.click_on()
    assert sent(ada) == ["meld [Ant] [Ant]"]


def test_several_cards_are_picked_within_their_limits_and_confirmed_once(sit):
    ada = sit("cards")
    confirm = ada.page.locator("[data-choice='move']")
    press_cards(ada, "Cat")
    expect(confirm).to_have_count(0)
    press_cards(ada, "Ant", "Ant")
    expect(ada.page.locator(".held[data-held='Bee']")).not_to_have_attribute("data-choice", "card")
    ada.click(ada.page.locator(".held[data-held='Cat']"))
    expect(confirm).to_have_text("Pick: Ant and Ant")
    confirm.click()
    assert sent(ada) == ["pick [Ant] [Ant]"]


def test_a_hint_at_several_cards_picks_them_all(sit):
    ada = sit("cards")
    ada.press("Hint")
    expect(ada.page.locator(ASKED)).to_contain_text("Hint:")
    expect(ada.page.locator(PICKED)).to_have_count(ada.hints[0].count("["))
    ada.click_on()
    assert sent(ada) == ada.hints


def test_cards_are_put_back_in_the_order_pressed_and_the_deck_then_shows_it(sit):
    ada = sit("order")
    expect(ada.page.locator(".held[data-choice][data-from='Deck']")).to_have_count(3)  # the hand has them too
    press_cards(ada, "Cat", "Ant", "Bee")
    expect(ada.page.locator("[data-order='2']")).to_have_attribute("data-held", "Ant")
    ada.click_on()
    assert sent(ada) == ["order [Cat] [Ant] [Bee]"]
    ada.page.locator("[data-zone='Deck']").click()
    expect(ada.page.locator(".reader .face-title")).to_have_text(["Cat", "Ant", "Bee"])
    expect(ada.page.locator(".reader li > b")).to_have_text(
        ["On top", "2nd from the top", "3rd from the top"]
    )


def test_a_large_number_is_typed_and_cannot_be_out_of_range(sit):
    ada = sit("number")
    amount = ada.page.get_by_label("Amount")
    for wrong in ("1001", "7.5", ""):
        amount.fill(wrong)
        expect(ada.page.get_by_role("button", name="5 to 1000")).to_be_disabled()
    amount.fill("736")
    ada.press("More")
    amount.press("Enter")
    assert sent(ada) == ["pick 737"]


def test_always_pass_waits_as_long_whatever_is_held_and_can_be_switched_off(visit, proof_server):
    ada = visit()
    page = ada.page
    page.add_init_script(
        "const wait = setTimeout; window.waits = [];"
        "window.setTimeout = (act, ms) => wait(() => (waits.push([String(act), ms]), act()), ms);"
    )
    ada.sit_down(proof_server, "sundries", options={"scene": "react"}, first=0, bots=["random"])
    switch = page.get_by_label("Always pass")
    switch.check()
    expect(page.locator(".prompt")).to_contain_text("Passing for you…")
    assert sent(ada) == ["pass"] * 3
    assert page.evaluate("waits.filter(([act]) => act.includes('pass(')).map(([, ms]) => ms)") == [1000] * 3
    page.reload()
    expect(switch).to_be_checked()
    switch.click()
    expect(switch).to_be_hidden()


@pytest.fixture
def two_friends(visit, proof_server):
    def sit_down(scene):
        ada, bo = visit(motion=True), visit()
        ada.sit_down(proof_server, "sundries", options={"scene": scene}, lobby=True, pace="fast")
        bo.join(ada.invitation(), "Bo")
        ada.press("Start the game")
        assert ada.wait_for_move()
        assert bo.wait_for_move()
        return ada, bo

    return sit_down


def test_a_pick_is_dropped_when_somebody_else_wins_the_race(two_friends):
    ada, bo = two_friends("race")
    for visitor, name in ((ada, "Ant"), (bo, "Bee")):
        visitor.click(visitor.page.locator(f"[data-zone='Row'] .slot[aria-label^='{name}']"))
    bo.click_on()
    expect(ada.page.locator("[data-zone='Row'] [data-choice]")).to_have_count(2)
    expect(ada.page.locator(PICKED)).to_have_count(0)
    assert ada.moves_sent == []


def test_a_pick_outlasts_the_moves_of_those_asked_at_the_same_time(two_friends):
    ada, bo = two_friends("together")
    press_cards(ada, "Cat")
    press_cards(bo, "Ant", "Bee")
    bo.click_on()
    expect(ada.page.locator(".seat-thinking")).to_have_count(0)
    expect(ada.page.locator(PICKED)).to_have_attribute("data-held", "Cat")


def test_the_goal_is_told_until_the_first_move(sit):
    ada = sit("meld")
    goal = ada.page.get_by_text("The goal: Answer the question.")
    expect(goal).to_be_visible()
    ada.play_until(".prompt:has-text('That was all.')")
    ada.page.reload()
    ada.wait_for_move()
    expect(goal).to_be_hidden()


def test_a_cure_gives_the_size_of_each_fatigue_card(visit, server):
    ada = visit()
    ada.sit_down(server, "gold-hat")
    move = {"name": "cure", "verb": "play", "label": "Play Nap on Bo: Con Crud", "other": "Con Crud"}
    moves = [move, {**move, "name": "other", "label": "Play Nap on Bo: The Snorer", "other": "The Snorer"}]

    def ask_about_a_cure(page_side):
        def pass_on(frame):
            message = json.loads(frame)
            if message.get("picture"):
                message["picture"]["question"] = {"number": 1, "prompt": "Cure one.", "moves": moves}
            page_side.send(json.dumps(message))

        page_side.connect_to_server().on_message(pass_on)

    page = ada.context.new_page()
    page.route_web_socket("**/socket", ask_about_a_cure)
    page.goto(ada.page.url)
    expect(page.locator("[data-choice='move']")).to_have_text(["Con Crud (−2)", "The Snorer (−1)"])
    page.close()


def test_when_the_losers_win_the_ending_shows_the_scores_as_they_were_counted(visit, proof_server):
    ada = visit()
    ada.sit_down(proof_server, "sundries", options={"losers_win": True}, watch=True, bots=["random"])
    expect(ada.page.locator(f"{ENDING} .score")).to_have_text(["Score 2", "Score 6"])
    expect(ada.page.locator(f"{ENDING} .best .score")).to_have_text("Score 2")
