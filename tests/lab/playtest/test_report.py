import json

import pytest
from axe_playwright_python.sync_playwright import Axe

from cardwright.engine.replay.live import LiveGame
from cardwright.engine.replay.record import Record
from cardwright.lab.playtest.report import render, topics
from cardwright.library.specs import reopen

pytestmark = pytest.mark.slow


ODD = '</script><img src=x> "{{ 7*7 }}" <!-- `x`'
POLICY = (
    "sandbox allow-scripts allow-downloads; default-src 'none'; "
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'"
)


@pytest.fixture(scope="module")
def study(planted, study_of):
    return study_of(planted("gap", (ODD, 2, 4, 9), ("Nettle", 2, 4, 9)), 400)


@pytest.fixture
def page(browser, study):
    """The report as a server would send it: sandboxed, with nothing else to be had."""
    page, complaints, asked = browser.new_page(viewport={"width": 390, "height": 800}), [], []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))

    def serve(route):
        asked.append(route.request.url)
        headers = {"Content-Security-Policy": POLICY, "Content-Type": "text/html; charset=utf-8"}
        route.fulfill(body=render(study, "cardwright playtest planted"), headers=headers)

    page.route("**/*", serve)
    page.goto("http://localhost/report.html")
    yield page
    page.close()
    assert (complaints, asked) == ([], ["http://localhost/report.html"])


def test_findings_of_a_kind_are_grouped_with_the_worst_first(study):
    assert [topic.headline for topic in topics(study)][:2] == [
        "2 cards are weak: give them a lift, unless you meant it",
        "The rules leave 3 things open: write them down",
    ]
    severities = [finding.severity for finding in study.findings]
    assert severities == sorted(severities, reverse=True)


def test_a_cards_name_stays_text_everywhere(page):
    page.get_by_text("A game that needs the ruling").click()
    page.locator(".seat").first.wait_for()
    assert page.get_by_role("rowheader", name=ODD, exact=True).count() == 2
    example = next(filter(None, json.loads(page.locator("#data").text_content())["examples"]))
    assert ODD in example["record"]["cards"][-2]["name"]
    assert page.locator("img").count() == 0


def test_an_example_opens_at_its_moment_and_saves_as_a_record_that_replays(page, study):
    page.get_by_text("A game that needs the ruling").click()
    assert page.locator(".middle div", has_text="Die").locator("dd").inner_text() == "6"
    page.get_by_role("slider").fill("7")
    page.get_by_role("button", name="Next").click()
    ending = page.locator(".said").inner_text()

    with page.expect_download() as saved:
        page.get_by_role("link", name="Save this game").click()
    record = Record.load(saved.value.path())
    result = LiveGame(reopen(record.spec, study.evidence.box.folder), record.steps).result
    assert f"Won by Player {result.winners[0] + 1}" in ending


def test_the_report_fits_a_phone_and_passes_axe(browser, study):
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.set_content(render(study))
    page.get_by_text("A game that needs the ruling").click()
    page.locator(".seat").first.wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    found = Axe().run(page)
    page.close()
    assert found.violations_count == 0, found.generate_report()
