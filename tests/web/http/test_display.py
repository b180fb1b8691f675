"""card.js and card.css in a real browser, under a strict policy and a sub-path."""

from pathlib import Path

import pytest

import cardwright.web
from cardwright import Card, open_box
from cardwright.faces.face import faces
from cardwright.faces.marks import ICONS

STATIC = Path(cardwright.web.__file__).parent / "static"
HOME = "http://cards.test/sub/"
DRAW = """async ({ faces, backs, width }) => {
  const { cardFace, cardBack } = await import("./static/card.js");
  document.body.style.setProperty("--card-width", `${width}px`);
  document.body.replaceChildren(...Object.values(faces).map(cardFace), ...Object.values(backs).map(cardBack));
  document.body.offsetWidth;
  await document.fonts.ready;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""


@pytest.fixture(scope="module")
def page(browser):
    """Every request is answered from disk; any that is not, and any error, fails the tests."""

    def answer(route):
        name = route.request.url.removeprefix(HOME).removeprefix("static/")
        if not name:
            html = '<!doctype html><link rel="stylesheet" href="static/card.css">'
            policy = {"Content-Security-Policy": "default-src 'self'"}
            return route.fulfill(body=html, content_type="text/html", headers=policy)
        file = ICONS.parent / name if "/" in name else STATIC / name
        return route.fulfill(path=file) if file.is_file() else route.fulfill(status=404)

    page, errors = browser.new_page(), []
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", errors.append)
    page.route("**/*", answer)
    page.goto(HOME)
    yield page
    page.close()
    assert errors == []


@pytest.mark.parametrize(("width", "smallest"), [(44, 5), (130, 8), (320, 14)])
def test_every_gold_hat_card_shows_its_words_whole(page, width, smallest):
    box = open_box("gold-hat")
    page.evaluate(DRAW, {**faces(box.cards, box.folder), "width": width})
    assert page.locator(".card-face .face-title").all_inner_texts() == [card.name for card in box.cards]
    assert page.locator(".card-face").first.bounding_box()["width"] == width
    assert page.locator(".squeezed").all_inner_texts() == []
    sizes = page.locator(".face-title:visible, .face-text:visible").evaluate_all(
        "boxes => boxes.map(box => parseFloat(getComputedStyle(box).fontSize))"
    )
    assert min(sizes) >= smallest


def test_a_designers_words_stay_words(page):
    typed = "<img src=x onerror=alert(1)>"
    card = Card(typed, type=typed, text=f"**Pay** {{{{coin}}}} {typed}", figures={typed: typed}, back=typed)
    page.evaluate(DRAW, {**faces([card], None), "width": 320})
    assert page.locator("img").count() == 0
    assert page.locator("body").text_content().count(typed) == 6
    assert page.locator(".face-text b").inner_text() == "Pay"
    assert page.get_by_role("img", name="coin").count() == 1


def test_art_is_shown_and_art_that_cannot_be_gives_way_to_the_emblem(page):
    made = faces([Card("Good"), Card("Bad")], None)
    made["faces"]["Good"]["art"], made["faces"]["Bad"]["art"] = "static/icons/sun.svg", "static/card.css"
    page.evaluate(DRAW, {**made, "width": 130})
    good, bad = page.locator(".card-face").all()
    bad.locator(".seal-emblem").wait_for()
    assert (
        good.locator("img").count(),
        good.locator(".seal-emblem").count(),
        bad.locator("img").count(),
    ) == (1, 0, 0)
