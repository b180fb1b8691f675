"""Eight kinds of game, none known to the pages, each played to its end by someone who presses at random."""

import random

import pytest
from playwright.sync_api import expect

from ..visitor import ENDING, LAPTOP, MOST_PRESSES, SIDEWAYS_PHONE, SMALL_PHONE, serious_findings

IN_SIGHT = ".held, .prompt-bar, .seat, .zone, .counter, .slot, .caption, [data-choice]"
NEXT = "[data-choice]:not([hidden], input, [aria-pressed='true'])"
STATE = """next => ({
    choices: [...document.querySelectorAll(next)].map(each => each.dataset.choice),
    focused: [...document.querySelectorAll(next)].indexOf(document.activeElement),
})"""
WATCH_WHAT_PLAYS = """() => {
    let pressed;
    window.playedBy = [];
    const note = ({ target }) => (pressed = target.closest('.slot, .held, .zone')?.querySelector(
        '.card-face, .card-back') ? 'a card' : 'a button');
    addEventListener('click', note, { capture: true });
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        if (JSON.parse(text).type === 'move') playedBy.push(pressed);
        send.call(this, text);
    };
}"""
DEALS = 20  # a short game can end before every seat has been asked
ANIMATED, ANIMATED_PRESSES = ["lanterns", "patience"], 30
# Whoever presses at random would otherwise seldom get as far as a move.
EAGERNESS = {"move": 3, "target": 3, "card": 1}


def press_something(ada, how, luck):
    state = ada.page.evaluate(STATE, NEXT)
    choices = state["choices"]
    if how == "keyboard":
        for _ in range(luck.randrange(3) if state["focused"] >= 0 else 1):
            ada.page.keyboard.press("ArrowRight")
        ada.page.keyboard.press("Enter")
    elif choices:  # the last press may only now have made its move
        (index,) = luck.choices(range(len(choices)), [EAGERNESS[each] for each in choices])
        ada.click(ada.page.locator(NEXT).nth(index), touch=how == "touch")


@pytest.mark.parametrize(
    ("game", "size", "how"),
    [
        ("tricks", SMALL_PHONE, "touch"),
        ("builder", SIDEWAYS_PHONE, "touch"),
        ("duel", LAPTOP, "keyboard"),
        ("draft", LAPTOP, "keyboard"),
        ("roles", SIDEWAYS_PHONE, "mouse"),
        ("lanterns", SMALL_PHONE, "keyboard"),
        ("patience", SMALL_PHONE, "touch"),
        ("fuse", LAPTOP, "mouse"),
    ],
    ids=lambda value: "{width}x{height}".format(**value) if isinstance(value, dict) else value,
)
def test_it_is_played_to_its_end_with_everything_in_sight(visit, toucher, proof_server, game, size, how):
    ada = toucher if how == "touch" else visit()
    ada.use(size, motion=game in ANIMATED)
    for _ in range(DEALS):
        ada.sit_down(proof_server, game, bots=["random"], pace="fast" if game in ANIMATED else "instant")
        if ada.wait_for_move():
            break
    ada.page.evaluate(WATCH_WHAT_PLAYS)
    luck = random.Random(1)
    for presses in range(MOST_PRESSES):
        if not ada.wait_for_move():
            break
        assert ada.out_of_sight(IN_SIGHT) == []
        if presses == 3:
            assert serious_findings(ada.page) == []
        if presses == ANIMATED_PRESSES:
            ada.use(size)
        press_something(ada, how, luck)
    expect(ada.page.locator(ENDING)).to_be_visible()
    assert ada.out_of_sight(f"{ENDING} .button") == []
    played_by = ada.page.evaluate("playedBy")
    assert "a button" in played_by
    assert "a card" not in played_by
    assert ada.refusals == [] or game == "draft"
