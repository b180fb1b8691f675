"""Nothing typed is lost, and a project's life from its start to the trash, in a real browser."""

import psutil
from playwright.sync_api import expect

from tests.web.hosting import until
from tests.web.pages.visitor import serious_findings
from tests.web.workshop.owner import Owner

RULES = "Pets, for 2 players\n\n# one\n\n# two\n\n# three\n"
CARDS = "Name,Count\nBat,2\nCat,3\n"
NO_SERVER = ("net::ERR_", "status of 400", "status of 507")


def editor(visitor):
    return visitor.page.locator(".rules-view textarea").first


def retype(visitor, old, new):
    editor(visitor).fill(editor(visitor).input_value().replace(old, new))


def test_nothing_typed_is_lost_to_a_reload_a_kill_or_a_full_disk(serve, open_view):
    server = serve()
    project = Owner(server).start(files={"cards.csv": CARDS, "rules.txt": RULES})
    designer = open_view(project, "rules")
    page, status = designer.page, designer.page.locator(".saving")

    retype(designer, "one", "before a reload")
    page.reload()
    until(lambda: "before a reload" in project.read("rules.txt"))

    editor(designer).wait_for()
    server.kill()
    retype(designer, "two", "with no server")
    expect(page.locator(".banner")).to_contain_text("cannot be reached")
    page.goto("about:blank")
    server.start()
    page.goto(project.address("rules"))
    expect(editor(designer)).to_have_value(
        until(lambda: "no server" in (now := project.read("rules.txt")) and now)
    )

    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (10, usual[1]))  # as good as a full disk
    retype(designer, "three", "with no room")
    expect(status).to_have_text("Not saved")
    assert project.read("rules.txt").endswith("# three\n")
    page.reload()
    expect(page.locator(".banner")).to_contain_text("Cannot write")
    assert "with no room" in editor(designer).input_value()
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    expect(status).to_have_text("Saved")
    assert project.read("rules.txt").split("# ")[1:] == [
        "before a reload\n\n",
        "with no server\n\n",
        "with no room\n",
    ]
    designer.forgive(*NO_SERVER)


def test_two_tabs_and_another_program_merge_and_a_conflict_shows_both_sides(owner, open_view):
    project = owner.start(files={"cards.csv": CARDS, "rules.txt": RULES})
    first, second = open_view(project, "rules"), open_view(project, "rules")
    project.write("rules.txt", RULES.replace("three", "from outside"))
    for tab in (first, second):
        expect(editor(tab)).to_have_value(project.read("rules.txt"))

    second.context.set_offline(True)
    retype(first, "one", "first's")
    retype(second, "one", "second's")
    retype(second, "two", "second's alone")
    until(lambda: "first's" in project.read("rules.txt"))
    second.context.set_offline(False)
    conflict = second.page.locator("dialog.conflict")
    expect(conflict.locator(".side-content")).to_have_text(["# second's", "# first's"])
    assert serious_findings(second.page) == []
    conflict.get_by_role("radio", name="Changed elsewhere").check()
    second.press("Keep what I chose")
    expect(editor(first)).to_have_value(
        "Pets, for 2 players\n\n# first's\n\n# second's alone\n\n# from outside\n"
    )

    second.page.get_by_role("link", name="Versions").click()
    second.page.get_by_role("button", name="Set aside in a conflict").click()
    expect(second.page.locator(".differences ins").first).to_contain_text("# second's")
    assert serious_findings(second.page) == []
    second.press("Restore")
    second.press("Restore it")
    until(lambda: "first's" not in project.read("rules.txt"))
    second.forgive("ERR_INTERNET_DISCONNECTED")


def test_a_locked_workshop_opens_to_the_link_and_a_deleted_project_comes_back(owner, server, visit):
    designer = visit()
    page = designer.page
    page.goto(server.url + "workshop")
    page.get_by_label("The link").fill(f"{server.url}workshop#host={server.host_key}")
    designer.press("Unlock")
    page.get_by_role("button", name="From a shelf game").click()
    page.get_by_label("Title").fill("<b>Eights</b>")
    designer.press("Start")
    expect(page.locator("h1")).to_have_text("<b>Eights</b>")

    designer.press("Rename, copy, export or delete")
    with page.expect_download() as download:
        designer.press("Export a pack")
    assert download.value.suggested_filename == "b-eights-b.cardwright"
    designer.press("Delete")
    designer.press("Bring back <b>Eights</b>")
    expect(page.locator(".projects h3")).to_have_text(["<b>Eights</b>"])
    assert serious_findings(page) == []
    designer.forgive("status of 403", "status of 404")
