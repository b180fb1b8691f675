import json
import re

from playwright.sync_api import expect

from .visitor import ASKED, ENDING, PHONE

WATCH_THE_STAGE = """() => {
    window.flown = new Set();
    const note = (flier) => flown.add(flier.firstChild.classList[0]);
    const noteAll = (changes) => changes.forEach((each) => each.addedNodes.forEach(note));
    new MutationObserver(noteAll).observe(document.querySelector('.stage'), {childList: true});
}"""


def test_two_clicks_start_run_fire_and_clicks_finish_it_with_cards_flying(visit, server):
    ada = visit(motion=True)
    ada.set_up(server, "Run! Fire!")
    ada.press("Deal the cards")
    ada.press("Pace: Normal")
    expect(ada.page.get_by_role("button", name="Pace: Fast")).to_be_visible()
    ada.page.evaluate(WATCH_THE_STAGE)
    ada.play_until(".amount")
    ada.click_on()
    ada.wait_for_move()
    assert {"card-face", "card-back", "token", "change"} <= set(ada.page.evaluate("[...flown]"))
    ada.use(motion=False)
    ada.play_to_the_end()

    ending = ada.page.locator(ENDING)
    expect(ending.locator(".story")).to_contain_text("to live")
    lived = [line for line in ending.locator("li").all_text_contents() if "and lived" in line]
    assert ending.locator(".best").all_text_contents() == lived
    expect(ada.page.locator(".flier")).to_have_count(0)


def test_gold_hat_is_played_to_its_end_under_saved_house_rules_and_played_again(visit, serve):
    server = serve()
    ada = visit(size=PHONE)
    ada.remember_pace(server, "instant")
    ada.set_up(server, "Gold Hat")
    ada.page.get_by_text("Options", exact=True).click()
    ada.page.get_by_label("Wins needed").fill("1")
    ada.page.get_by_text("Save as house rules").click()
    ada.page.get_by_label("A name for these options").fill("One and done")
    ada.press("Save")
    expect(ada.page.get_by_role("dialog")).to_contain_text("Saved.")
    ada.press("Close")

    ada.page.get_by_role("article", name="Gold Hat").get_by_role("button", name="Play", exact=True).click()
    ada.page.get_by_role("radio", name="5").check()
    ada.page.get_by_role("combobox", name="House rules").select_option(label="One and done")
    ada.press("Deal the cards")
    ada.play_to_the_end()

    assert ada.log()[-1].endswith("took the Gold Hat!")
    expect(ada.page.locator(f"{ENDING} li")).to_have_count(5)
    expect(ada.page.locator(".pip.won")).to_have_count(1)
    finished = ada.page.url
    ada.press("Play again")
    ada.page.wait_for_url(lambda url: url != finished)
    expect(ada.page.locator(".seat")).to_have_count(5)


def test_a_pick_lights_its_targets_and_makes_no_move_until_one_is_pressed(visit, server):
    ada = visit()
    ada.sit_down(server, "gold-hat", players=3, options={"match_points": 30})
    for_a_match = ".prompt:has-text('Play a card on') ~ .hand .held[aria-label*='any match']"
    ada.play_until(for_a_match)
    hand, log = ada.hand(), ada.log()
    card = ada.page.locator(".held[data-choice][aria-label*='any match']").first
    lit = ada.page.locator(".seat:has(.seat-aim:visible)")
    in_a_match = ada.page.locator(".seat:has([data-zone^='Opponent']:not(.empty))")

    for cancel in (lambda: ada.page.keyboard.press("Escape"), lambda: ada.press("Cancel"), card.click):
        card.click()
        expect(card).to_have_attribute("aria-pressed", "true")
        assert lit.locator("h2").all_text_contents() == in_a_match.locator("h2").all_text_contents()
        cancel()
        expect(lit).to_have_count(0)
    assert ada.is_asked()
    assert (ada.hand(), ada.log()) == (hand, log)


def test_a_hint_waits_to_be_confirmed_and_a_stake_is_stepped(visit, server):
    ada = visit()
    ada.sit_down(server, "run-fire")
    ada.press("Hint")
    expect(ada.page.locator(ASKED)).to_contain_text("Hint:")
    expect(ada.page.locator(".held[aria-pressed='true']")).to_have_count(1)
    assert len(ada.hand()) == 6
    ada.click_on()
    expect(ada.page.locator(".held")).to_have_count(5)

    ada.play_until(".amount")
    for step in ("More", "More", "More", "Less"):
        ada.press(step)
    ada.page.get_by_role("button", name=re.compile(r"Bet on \w+: 3 coins")).click()
    expect(ada.page.locator(".log")).to_contain_text("You bet 3 coins on")


def test_cards_on_the_table_and_in_the_log_and_the_rules_can_be_read(visit, server):
    ada = visit()
    ada.sit_down(server, "gold-hat", options={"match_points": 30}, skip=24)
    ada.wait_for_move()
    dialog = ada.page.get_by_role("dialog")

    pile = ada.page.locator("[data-zone='Combat discards']")
    pile.click()
    extra_copies = sum(int(note.strip("× ")) - 1 for note in dialog.locator("li > b").all_text_contents())
    expect(pile.locator(".zone-count")).to_have_text(str(dialog.locator("li").count() + extra_copies))
    ada.press("Close")

    named = ada.page.locator(".log-card").first
    named.click()
    expect(dialog.locator(".face-title")).to_have_text(named.text_content())
    expect(dialog.locator(".face-flavour")).to_be_visible()
    ada.press("Close")

    ada.press("Rules")
    expect(dialog).to_contain_text("Match points: 30")
    expect(dialog.get_by_role("heading", name="A turn")).to_be_visible()


def test_a_track_shows_the_points_less_their_pull(visit, server):
    ada = visit()
    ada.sit_down(server, "gold-hat", players=6, bots=["random"], options={"match_points": 30}, skip=90)
    ada.play_until(".track-drag")
    track = ada.page.locator(".as-track:has(.track-drag)").first
    points, pull, net = (
        int(track.locator(part).inner_text().replace("−", "-"))
        for part in (".track-points b", ".track-drag b", ".track-marker")
    )
    assert pull < 0
    assert net == points + pull


def test_a_finished_game_is_replayed_downloaded_opened_and_taken_over(visit, server, tmp_path):
    ada = visit()
    ada.sit_down(server, "run-fire", watch=True)
    with ada.page.expect_download() as download:
        ada.page.get_by_role("link", name="Record").click()
    record = tmp_path / "game.json"
    download.value.save_as(record)
    assert json.loads(record.read_text(encoding="utf-8"))

    ada.page.goto(server.url)
    ada.open_file("Open a game's record", record)
    hands = ada.page.locator("[data-zone^='Hand'] .card-face")
    expect(hands).to_have_count(18)
    ada.page.get_by_label("Whose cards to show").select_option(label="No hands")
    expect(ada.page.locator("[data-zone^='Hand'] .card-back")).to_have_count(18)

    ada.page.get_by_role("slider").fill("5")
    for _ in range(2):
        ada.press("Forward one move")
    ada.press("Back one move")
    expect(ada.page.locator(".prompt")).to_contain_text("Move 6 of 18")
    expect(ada.page.locator(".log h3").last).to_contain_text("Turn 2")
    ada.press("Take over")
    ada.page.get_by_role("dialog").get_by_role("button", name="Take over").click()
    ada.page.wait_for_url("**/table?id=*")
    ada.wait_for_move()
    assert len(ada.hand()) == 5


def test_the_home_page_lists_an_unfinished_game_until_it_is_deleted(visit, server):
    ada = visit()
    ada.sit_down(server, "gold-hat", options={"match_points": 30})
    ada.wait_for_move()
    expect(ada.page).to_have_title(re.compile("Your move"))
    hand = ada.hand()
    ada.page.goto(server.url)
    ada.page.get_by_role("link", name=re.compile("Gold Hat.*Your move")).click()
    ada.wait_for_move()
    assert ada.hand() == hand

    table = ada.page.url
    ada.page.goto(server.url)
    ada.press("Delete this game of Gold Hat")
    ada.press("Delete it")
    expect(ada.page.locator("#unfinished")).to_be_hidden()
    ada.page.goto(table)
    expect(ada.page.get_by_role("heading", name="This table is closed")).to_be_visible()


def test_a_file_that_is_no_record_is_refused_in_plain_words(visit, server, tmp_path):
    ada = visit()
    ada.page.goto(server.url)
    (tmp_path / "notes.txt").write_text("milk, eggs", encoding="utf-8")
    ada.open_file("Open a game's record", tmp_path / "notes.txt")
    expect(ada.page.get_by_role("dialog")).to_contain_text("not the record of a game")
