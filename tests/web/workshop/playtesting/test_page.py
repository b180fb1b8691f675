"""The Playtest page in a real browser."""

from playwright.sync_api import expect

from tests.web.http.test_sockets import proxied  # noqa: F401
from tests.web.pages.visitor import PHONE, serious_findings

ERRATA = {"name": "errata.csv", "mimeType": "text/csv", "buffer": b"name,text\nFire,Burn.\n"}


def choose(page, server_url, game):
    page.goto(server_url)
    page.get_by_role("combobox", name="Game", exact=True).select_option(label=game)


def test_behind_a_proxy_a_playtest_outlasts_a_lost_connection_and_a_restart(visit, proxied):  # noqa: F811
    server, url = proxied
    visitor = visit()
    page = visitor.page
    choose(page, f"{url}playtest#host={server.host_key}", "Run! Fire!")
    page.get_by_role("radio", name="Exact").check()
    page.get_by_role("spinbutton", name="Games").fill("20")
    page.get_by_role("spinbutton", name="Seed").fill("7")
    page.get_by_role("radio", name="Thorough").check()
    with page.expect_request(lambda request: request.method == "POST" and "jobs" in request.url) as asked:
        visitor.press("Start the playtest")
    assert {"effort", "games", "seed"} & asked.value.post_data_json.keys() == {"effort"}

    page.get_by_role("progressbar").wait_for()
    page.evaluate("() => { const wait = setTimeout; window.setTimeout = (then) => wait(then, 20); }")
    page.context.set_offline(True)
    for _ in range(12):
        page.wait_for_event("requestfailed")
    visitor.press("Cancel")
    page.get_by_role("alert").get_by_text("It was not cancelled").wait_for()
    expect(page.locator(".run")).to_contain_text("Trying again")
    page.context.set_offline(False)
    expect(page.locator(".run")).not_to_contain_text("Trying again")
    visitor.press("Cancel")
    expect(page.locator(".run")).to_have_count(0)

    page.get_by_role("combobox", name="Bots").select_option("cautious")
    page.get_by_role("radio", name="Exact").check()
    page.get_by_text("Other cards", exact=True).click()
    visitor.open_file("Choose a file: Errata sheet", ERRATA)
    visitor.press("Start the playtest")
    facts = "3 players · 20 games among cautious players · seed 7 · errata: errata.csv · changes to Fire"
    page.get_by_text(facts).wait_for()
    server.restart()
    page.reload()
    page.get_by_text(facts).wait_for()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the full report").click()
    report = opened.value
    expect(report.get_by_role("heading", level=1)).to_contain_text(page.locator(".outcome h2").inner_text())
    expect(report.locator(".facts")).to_contain_text("errata: errata.csv")
    assert report.evaluate("origin") == "null"
    report.close()
    visitor.press("Remove")
    expect(page.locator(".run")).to_have_count(0)
    visitor.forgive("ERR_INTERNET_DISCONNECTED", "404", "502")


def test_on_a_phone_four_seats_are_compared_with_six(visit, server):
    visitor = visit(size=PHONE)
    page = visitor.page
    choose(page, f"{server.url}playtest", "Gold Hat")
    page.get_by_role("radio", name="Compare").check()
    page.get_by_role("radio", name="6", exact=True).check()
    page.get_by_label("Seats before").select_option("4")
    page.get_by_role("radio", name="Exact").check()
    page.get_by_role("spinbutton", name="Games").fill("80")
    visitor.press("Compare before and after")
    page.get_by_text("After has 6 players, not 4.").wait_for()
    expect(page.locator(".clear", has_text="Win rate, over all seats")).to_contain_text("25.0%")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_findings(page) == []
    visitor.press("Remove")
    expect(page.locator(".run")).to_have_count(0)
