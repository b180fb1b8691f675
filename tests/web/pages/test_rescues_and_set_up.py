"""Nobody is stranded, thrown out or moved for without a word."""

import re

from playwright.sync_api import expect

from tests.web.clients import Player

from .test_friends import gather, start
from .visitor import ASKED, PHONE

NOTICE = ".lasting-notice"


def test_the_servers_owner_rescues_a_table_from_the_home_page_and_takes_the_lost_seat(visit, serve):
    server = serve()
    lost = Player(server, "Ana").create("run-fire")
    owner = visit()
    owner.page.goto(server.url)
    owner.page.get_by_text("Other people's tables").click()
    owner.page.get_by_role("link", name=re.compile("Run! Fire!.*Ana")).click()
    for button in ("Table", "Take over as host", "Take over"):
        owner.press(button)
    expect(owner.page.get_by_role("dialog")).to_have_count(0)
    for button in ("Table", "New link: Ana"):
        owner.press(button)
    expect(owner.page.locator("dialog.link")).to_contain_text("Until then, Ana plays on.")
    assert lost.catch_up().seat == 0
    owner.press("Take this seat myself")
    owner.page.locator(ASKED).wait_for()
    assert lost.catch_up().seat == -1


def test_a_double_click_hands_a_seat_to_a_bot_once_and_its_holder_is_told(visit, server):
    people = host, bo = gather(visit, server, "run-fire", names=["Bo"], pace="slow")
    start(people)
    expect(bo.page).to_have_title(re.compile("Your move"))
    host.press("Table")
    host.page.get_by_role("button", name="Hand to a bot: Bo").dblclick(delay=80)
    expect(bo.page.locator(NOTICE)).to_contain_text("handed your seat to a bot")
    assert bo.page.title() == "Run! Fire! · Cardwright"
    host.press("Make host: Bo")
    host.press("Hand it on")
    expect(bo.page.locator(NOTICE)).to_contain_text("You are now the host")
    bo.page.reload()
    expect(bo.page.get_by_role("button", name="Take my seat back")).to_be_visible()
    expect(bo.page.locator(NOTICE)).to_have_count(0)


def test_offline_the_menu_says_so_and_keeps_no_unsaved_clock_and_a_dropped_move_is_reported(visit, serve):
    server = serve()
    ada = visit(size=PHONE)
    ada.sit_down(server, "run-fire")
    ada.wait_for_move()
    twin = Player(server)
    twin.key = ada.page.evaluate("localStorage.getItem('cardwright.key')")
    twin.join(ada.page.url.rpartition("=")[2])
    ada.press("Table")
    ada.context.set_offline(True)
    try:
        expect(ada.page.locator("dialog .banner")).to_contain_text("Reconnecting")
        ada.page.get_by_label("Turn clock").select_option(label="1 minute")
        expect(ada.page.locator("dialog .toasts")).to_contain_text("no connection")
        expect(ada.page.get_by_label("Turn clock")).to_have_value("0")
        ada.press("Close")
        while ada.is_asked():
            ada.click_on()
        waiting = ada.page.evaluate(f"localStorage.getItem('cardwright.move.{twin.id}')")
        twin.move("put down [Run]" if "Fire" in waiting else "put down [Fire]")
    finally:
        ada.context.set_offline(False)
    expect(ada.page.locator(NOTICE)).to_contain_text("did not reach the table in time")
    ada.forgive("WebSocket connection", "net::ERR_")


def test_the_lobby_follows_people_and_keeps_a_refused_set_up(visit, server):
    [host] = gather(visit, server, "run-fire", names=[])
    wren = Player(server, "Wren").accept(host.invitation())
    host.page.get_by_label("Who is tallest?").select_option(label="Wren")
    wren.send("sit", name="Wren II", seat=2)
    expect(host.page.get_by_label("Who is tallest?").locator("option:checked")).to_have_text("Wren II")

    host.sit_down(server, "gold-hat", lobby=True, players=5)
    for _ in range(3):
        Player(server).accept(host.invitation())
    host.press("Change seats, bots and options")
    host.page.get_by_role("radio", name="3").check()
    host.page.get_by_text("Options", exact=True).click()
    host.page.get_by_label("Wins needed").fill("2")
    host.press("Save")
    expect(host.page.get_by_role("dialog")).to_contain_text("4 people are seated")
    host.page.get_by_role("radio", name="4").check()
    host.press("Save")
    expect(host.page.locator(".lobby")).to_contain_text("Wins needed: 2")


def test_house_rules_are_listed_at_once_never_replaced_unasked_and_can_be_deleted(visit, serve):
    ada = visit()
    ada.set_up(serve(), "Gold Hat")
    sets, wins = ada.page.get_by_role("combobox", name="House rules"), ada.page.get_by_label("Wins needed")
    ada.page.get_by_text("Options", exact=True).click()
    ada.page.get_by_text("Save as house rules").click()

    def save(name, needed):
        wins.fill(needed)
        ada.page.get_by_label("A name for these options").fill(name)
        ada.press("Save")

    save("Long one", "7")
    expect(sets).to_have_value("Long one")
    expect(ada.page.locator(".set-up-note")).to_contain_text("Wins needed: 7")
    save("long-ONE", "8")
    expect(ada.page.get_by_role("dialog")).to_contain_text('already house rules called "Long one"')
    expect(sets).to_have_value("")
    ada.press("Replace them")
    expect(sets).to_have_value("long-ONE")
    ada.press("Delete the house rules long-ONE")
    ada.press("Delete them")
    expect(ada.page.locator("option", has_text="long-ONE")).to_have_count(0)
    ada.forgive("409")


def test_set_up_warns_of_the_options_chosen_and_mixes_bots(visit, server):
    ada = visit()
    ada.set_up(server, "Gold Hat")
    expect(ada.page.locator(".warnings .advice")).to_have_count(0)
    ada.page.get_by_role("radio", name="6").check()
    ada.page.get_by_text("Options", exact=True).click()
    ada.page.get_by_label("Wins needed").fill("50")
    expect(ada.page.locator(".warnings")).to_contain_text("“Wins needed” at 50")
    expect(ada.page.locator(".warnings")).to_be_in_viewport()
    ada.page.get_by_role("combobox", name="Bots").select_option(label="A mix: choose for each seat")
    expect(ada.page.locator(".seat-bots select")).to_have_count(5)
    ada.page.get_by_label("Seat 4").select_option("random")
    reworded = ada.page.evaluate(
        "async given => (await import('./static/setup.js')).inLabels(...given)",
        ["The option wins_needed is a whole number.", ["wins_needed"]],
    )
    assert reworded == "“Wins needed” is a whole number."
    ada.press("Deal the cards")
    ada.page.wait_for_url("**/table?id=*")
    seats = Player(server).join(ada.page.url.rpartition("=")[2]).table["seats"]
    assert sorted(seat["bot"] for seat in seats if seat["by_bot"]) == ["random", *["sensible"] * 4]


def test_taking_over_offers_a_persons_seat_and_a_link_with_no_table_says_so(visit, server):
    played = Player(server, "Ana").create("run-fire", first=1).play_out()
    ada = visit()
    ada.page.goto(f"{server.url}replay?id={played.id}")
    ada.press("Take over")
    expect(ada.page.get_by_label("Play as").locator("option:checked")).to_have_text("Ana")
    assert played.seat != 0
    ada.page.goto(f"{server.url}table")
    expect(ada.page.get_by_role("heading", name="There is no table here")).to_be_visible()
