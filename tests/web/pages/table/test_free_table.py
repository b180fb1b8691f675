"""A game with only cards, played in the browser with a mouse, a finger and the keyboard."""

from playwright.sync_api import expect

from tests.web.pages.visitor import PHONE, serious_findings

CARDS = "Name,Count,Text\n" + "".join(f"Beast {number},1,<b>Growl</b>.\n" for number in range(30))


def pile(visitor, name):
    return visitor.page.get_by_role("group", name=name)


def holds(visitor, name, cards):
    expect(pile(visitor, f"{name}, {cards} card")).to_be_visible()


def middle_of(thing):
    box = thing.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(visitor, thing, onto):
    mouse = visitor.page.mouse
    mouse.move(**middle_of(thing))
    mouse.down()
    mouse.move(**middle_of(onto), steps=3)
    mouse.up()


def drag_by_finger(visitor, thing, onto):
    screen = visitor.context.new_cdp_session(visitor.page)
    start, end = middle_of(thing), middle_of(onto)
    halfway = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    for kind, points in (("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def test_an_evening_at_a_free_table(serve, visit, toucher, tmp_path):
    (tmp_path / "bestiary").mkdir()
    (tmp_path / "bestiary/cards.csv").write_text(CARDS)
    server, ada, bo = serve(cwd=tmp_path), visit(motion=True), toucher
    ada.set_up(server, "Bestiary")
    expect(ada.page.get_by_role("dialog")).to_contain_text("free table")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.press("Open the table")
    ada.press("Table")
    ada.press("Invite a friend")
    bo.use(PHONE)
    bo.page.goto(ada.invitation())
    for _ in range(2):
        ada.page.keyboard.press("Escape")
    bo.press("Take a seat")
    bo.page.get_by_label("Your name").fill("Bo")
    bo.press("Sit down")
    holds(ada, "Bo's hand", 0)

    pile(ada, "Deck").get_by_role("button", name="on top of Deck").click()
    ada.press("Deal")
    ada.page.get_by_label("Cards each").fill("3")
    ada.press("Deal")
    holds(bo, "Your hand", 3)
    expect(pile(bo, "Ada's hand").locator(".card-face")).to_have_count(0)

    drag(ada, pile(ada, "Your hand").locator(".piece").last, pile(ada, "Discards"))
    holds(bo, "Discards", 1)
    drag_by_finger(bo, pile(bo, "Your hand").locator(".piece").last, pile(bo, "Ada's hand"))
    holds(ada, "Your hand", 3)
    pile(bo, "Your hand").locator(".piece").last.tap()
    assert bo.out_of_sight(".pile, .free-tool") == []
    assert serious_findings(bo.page) == []
    bo.press("Move to Your play area")
    holds(ada, "Bo's play area", 1)

    keys = ada.page.keyboard
    pile(ada, "Your hand").locator(".piece").first.focus()
    for key in ("ArrowRight", "Enter", "Tab", "Enter"):
        keys.press(key)
    expect(
        pile(bo, "Ada's play area").get_by_role("button", name="Card, face down, seen by Ada")
    ).to_be_visible()
    expect(pile(ada, "Your hand").locator(":focus")).to_have_count(1)
    keys.press("Control+z")
    holds(ada, "Your hand", 3)

    ada.page.get_by_role("button", name="Draw").evaluate("draw => [1, 2, 3].forEach(() => draw.click())")
    holds(ada, "Your hand", 6)
    pile(ada, "Deck").get_by_role("button", name="on top of Deck").click()
    ada.press("Search")
    ada.press("Search")
    ada.page.get_by_role("button", name="Take: Beast").first.click()
    ada.press("Shuffle and close")
    expect(bo.page.locator(".caption p").first).to_have_text("Ada shuffled Deck.")
    ada.page.reload()
    holds(ada, "Your hand", 7)
    assert serious_findings(ada.page) == []

    ada.press("More")
    ada.press("End the game")
    ada.press("End the game")
    ada.page.get_by_role("link", name="Watch the replay").click()
    ada.press("Forward one move")
    expect(pile(ada, "Bo's hand").locator(".card-face")).to_have_count(3)
    assert bo.refusals == ada.refusals == []
