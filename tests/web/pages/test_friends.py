import pytest
from playwright.sync_api import expect

from tests.web.clients import Player

from .visitor import ASKED, ENDING, MOST_PRESSES, PHONE, SHORT_GOLD_HAT

MARKUP = "<img src=x onerror=a()>"
# It shows for only a moment, which a busy machine could miss.
CATCH_THE_ROLL = """() => {
    window.roll = new Promise((caught) => {
        const look = () => document.querySelector('.seating') && caught(document.querySelector('.seating'));
        new MutationObserver(look).observe(document.body, {childList: true, subtree: true});
    });
}"""


def gather(visit, server, game, names=("Bo", "Cy"), **plan):
    host = visit()
    host.sit_down(server, game, lobby=True, players=3, **plan)
    friends = [visit(size=PHONE) for _ in names]
    for friend, name in zip(friends, names, strict=True):
        friend.join(host.invitation(), name)
        expect(host.page.locator(".roster")).to_contain_text(name)
    return [host, *friends]


def start(people):
    people[0].press("Start the game")
    for person in people:
        person.page.locator(".held").first.wait_for()


def play_together(people, presses):
    """Whoever is asked clicks, until there have been this many clicks or the game is over for all."""
    while presses and not all(person.has_finished() for person in people):
        asked = next((person for person in people if person.is_asked()), None)
        if asked:
            asked.click_on()
            presses -= 1
        else:
            people[0].page.wait_for_timeout(50)


@pytest.mark.parametrize(
    ("game", "options"), [("gold-hat", {"wins_needed": 1, "match_points": 2}), ("run-fire", {})]
)
def test_three_browsers_finish_a_game_through_a_reload_and_a_restart(visit, serve, game, options):
    server = serve()
    people = gather(visit, server, game, options=options)
    start(people)
    play_together(people, 1)
    people[1].page.reload()
    expect(people[1].page.locator(".near h2")).to_have_text("Bo")
    play_together(people, 1)

    server.kill()
    for person in people:
        expect(person.page.locator(".banner")).to_contain_text("Reconnecting")
    server.start()
    for person in people:
        expect(person.page.locator(".banner")).to_be_empty()
        person.forgive("WebSocket connection", "net::ERR_")  # a picture may be on its way at the kill
    play_together(people, MOST_PRESSES)

    endings = [person.page.locator(f"{ENDING} .roster").inner_text() for person in people]
    assert endings[0] == endings[1] == endings[2]
    assert len({len(person.log()) for person in people}) == 1


def test_a_name_full_of_markup_stays_text(visit, server):
    host = visit()
    host.sit_down(server, "run-fire", lobby=True, watch=True)
    guest = Player(server, MARKUP).accept(host.invitation())
    expect(host.page.locator(".roster")).to_contain_text(MARKUP)
    host.press("Start the game")
    guest.wait(lambda: guest.picture)
    guest.play_out()
    for place in (".seat-name", ".log", ENDING):
        expect(host.page.locator(place).filter(has_text=MARKUP)).to_have_count(1)
    assert host.page.locator("img").count() == 0
    host.page.goto(server.url)
    expect(host.page.locator("#finished")).to_contain_text(MARKUP)
    assert host.page.locator("img").count() == 0


def test_the_host_says_who_starts_and_a_spectator_sees_no_hand(visit, server):
    people = [host] = gather(visit, server, "run-fire", names=[])
    link = host.invitation()
    Player(server, "Bo").accept(link)
    host.page.get_by_label("Who is tallest?").select_option(label="Bo")
    start(people)
    watcher = visit()
    watcher.page.goto(link)
    expect(watcher.page.locator(".log h3").last).to_have_text("Turn 1 · Bo")
    expect(watcher.page.locator(".prompt")).to_contain_text("You are watching")
    expect(watcher.page.locator(".seat .card-back")).to_have_count(18)
    expect(watcher.page.locator(".card-face")).to_have_count(0)


def test_the_roll_for_the_deal_is_shown(visit, server):
    host = visit(motion=True)
    host.sit_down(server, "gold-hat", lobby=True, players=5, options=SHORT_GOLD_HAT, pace="normal")
    host.page.evaluate(CATCH_THE_ROLL)
    host.press("Start the game")
    roll = host.page.evaluate_handle("window.roll").as_element()
    assert len(roll.query_selector_all(".die")) == 10
    dealer = roll.query_selector(".best b").text_content()
    assert host.log()[0].startswith(f"{'You' if 'Ada' in dealer else dealer} rolled highest and deal")


def test_the_host_changes_the_set_up_in_the_lobby(visit, server):
    [host] = gather(visit, server, "gold-hat", names=[])
    host.press("Change seats, bots and options")
    host.page.get_by_role("radio", name="6").check()
    host.page.get_by_text("Play it wrong").click()
    host.page.get_by_label("Open hands").check()
    host.press("Save")
    expect(host.page.locator(".roster .free")).to_have_count(5)
    start([host])
    expect(host.page.locator(".board [data-zone^='Hand']:has(.card-face)")).to_have_count(5)


def test_an_absent_friend_is_marked_replaced_by_a_bot_and_comes_back_to_a_clock(visit, server):
    people = host, bo = gather(visit, server, "run-fire", names=["Bo"])
    start(people)
    table = bo.page.url
    bo.page.goto("about:blank")
    expect(host.page.locator(".seat", has_text="Bo").locator(".away")).to_be_visible()
    host.press("Table")
    host.press("Hand to a bot: Bo")
    host.page.get_by_label("Turn clock").select_option(label="5 minutes")
    host.press("Close")
    expect(host.page.locator(".seat .tag", has_text="bot playing")).to_have_count(1)
    host.play_until(".amount")

    bo.page.goto(table)
    bo.press("Take my seat back")
    expect(host.page.locator(".seat .tag", has_text="bot playing")).to_have_count(0)
    host.click_on()
    bo.page.locator(ASKED).wait_for()
    expect(bo.page.get_by_role("timer")).to_contain_text("4:")


def test_a_seat_moves_to_another_device(visit, server):
    laptop, phone = visit(), visit(size=PHONE)
    laptop.sit_down(server, "gold-hat", options={"match_points": 30})
    laptop.wait_for_move()
    hand = laptop.hand()
    laptop.press("Table")
    laptop.press("Move to another device")
    phone.page.goto(laptop.invitation())
    phone.wait_for_move()
    assert phone.hand() == hand
    expect(laptop.page.locator(".held")).to_have_count(0)
