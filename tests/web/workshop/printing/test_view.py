"""A project's Print view: from the first printing to the next."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.web.hosting import until
from tests.web.pages.visitor import serious_findings
from tests.web.workshop.designer import PATIENCE
from tests.web.workshop.printing.hands import download, drop, press, shown_cards

CARDS = "Name,Count,Type,Text,Art\nLantern,2,Tool,Look.,\nRope,3,Tool,Move twice.,\nAxe,1,Tool,Chop.,\n"


def printings(project):
    versions = project.get("versions")["versions"]
    return [report for version in versions for report in version["reports"]]


def test_a_project_with_no_rules_is_printed_with_errata_and_then_only_what_changed(owner, open_view):
    project = owner.start("Cave", files={"cards.csv": CARDS})
    page = open_view(project, "print").page
    drop(page.locator(".print-view"), "fixes.csv", "name,text\nLantern,Look twice.\n")
    page.get_by_text("Since the original cards: 2 cards to print; 2 cards to take out.").wait_for()
    assert shown_cards(page) == ["Lantern", "Rope", "Axe", "The back of Cave"]
    page.get_by_role("radio", name="Bridge").check()
    page.get_by_label("Retail price").fill("$10")
    page.get_by_label("Cost a card", exact=True).fill("0.50")
    press(page, "Work it out")
    page.get_by_text("on a cost of $3.00").wait_for()
    press(page, "Make the files")
    page.get_by_role("link", name="Download the PDF").wait_for()
    assert printings(project) == []
    download(page)
    (first,) = until(lambda: printings(project))
    assert first["summary"] == "6 cards at 2.25 x 3.5 in · Your own printer · with fixes.csv"

    # The errata are written into the cards, so the Lanterns in the box are right already.
    press(page, "Remove fixes.csv")
    page.get_by_role("radio", name="Only what changed").check()
    edited = CARDS.replace("Look.", "Look twice.").replace("Move twice.,", "Move far.,rope.png")
    project.write("cards.csv", edited.replace("Axe,1", "Axe,0"))
    until(lambda: project.get("settings/print")["value"].get("changed_only"))
    page.reload()
    page.get_by_text("with fixes.csv: 3 cards to print; 4 cards to take out.").wait_for()
    assert shown_cards(page) == ["Rope", "The back of Cave"]
    expect(page.get_by_role("list", name="Take out of the box")).to_have_text("Rope ×3Axe ×1 Gone")
    expect(page.get_by_role("radio", name="Bridge")).to_be_checked()
    page.get_by_text("on a cost of $2.50").wait_for()
    assert serious_findings(page) == []
    press(page, "Make the files")
    assert zipfile.ZipFile(download(page).path()).namelist() == ["cards.pdf", "errata.pdf"]

    page.locator(".preview .notice").get_by_role("button", name="Rope").click()
    expect(page.get_by_role("gridcell", selected=True)).to_have_text("Rope")


@pytest.mark.slow
def test_a_printing_is_recorded_once_with_the_version_that_was_printed(owner):
    project, other = (owner.start(title, files={"cards.csv": CARDS}) for title in ("Cave", "Other"))
    job = project.ask("POST", "jobs", json={"kind": "print"}).json()
    project.write("cards.csv", CARDS + "Bat,9,Foe,Bite.,\n")
    until(lambda: project.get(f"jobs/{job['id']}")["state"] == "done", PATIENCE)
    for _ in range(2):
        project.ask("POST", "print/printings", json={"job": job["id"]}).raise_for_status()
    (report,) = printings(project)
    assert (report["kind"], report["version"], report["summary"][:7]) == ("print", job["version"], "6 cards")
    assert other.ask("POST", "print/printings", json={"job": job["id"]}).status_code == 404
