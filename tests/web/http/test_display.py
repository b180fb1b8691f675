"""card.js and card.css in a real browser, under a strict policy and a sub-path."""

import io
from pathlib import Path
from urllib.parse import quote, unquote

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat

import cardwright.web
from cardwright import Card, open_box
from cardwright.faces.face import faces
from cardwright.faces.layouts.reading import SHIPPED
from cardwright.faces.marks import ICONS
from cardwright.faces.served import with_urls
from cardwright.printing.job import preview
from cardwright.printing.order import Contents, Order
from tests.faces.looks import MOON_BASE, cards_for, moon_base

STATIC = Path(cardwright.web.__file__).parent / "static"
WIDTH, AGREED = 720, 40  # pixels, and the most that paper and screen may differ
HOME = "http://cards.test/sub/"
DRAW = """async ({ faces, backs, width }) => {
  const { cardFace, cardBack } = await import("./static/card.js");
  document.body.style.setProperty("--card-width", `${width}px`);
  document.body.replaceChildren(...Object.values(faces).map(cardFace), ...Object.values(backs).map(cardBack));
  document.body.offsetWidth;
  await document.fonts.ready;
  const masks = [...document.querySelectorAll(".face-shape")].map((shape) =>
    shape.style.getPropertyValue("--shape"));
  const shapes = [...new Set(masks)].map((mask) => Object.assign(new Image(), { src: mask.slice(5, -2) }));
  await Promise.allSettled([...document.images, ...shapes].map((image) => image.decode()));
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
        if name.startswith("art/"):
            return route.fulfill(path=unquote(name.removeprefix("art/")))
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


def on_paper(cards, folder, size="poker"):
    shown = preview(Contents(cards, folder), Order(size=size), width=WIDTH)
    return [Image.open(io.BytesIO(png)).convert("RGB") for _, png in shown.faces[: len(cards)]]


def on_screen(page, cards, folder):
    served = with_urls(faces(cards, folder), folder, lambda path: f"art/{quote(str(path), safe='')}")
    page.evaluate(DRAW, {**served, "backs": {}, "width": WIDTH})
    whole = Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")
    boxes = (each.bounding_box() for each in page.locator(".face-drawing").all())
    corners = ((box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]) for box in boxes)
    return [whole.crop(tuple(map(round, each))) for each in corners]


def disagreement(paper, screen, is_round=False):
    """How far the two differ where they differ most, out of 255, overlooking slight drift and the corners."""
    one, other = (each.filter(ImageFilter.GaussianBlur(6)) for each in (paper, screen.resize(paper.size)))
    margin = 120 if is_round else 28
    inside = margin, margin, paper.width - margin, paper.height - margin
    return max(most for _, most in ImageChops.difference(one, other).crop(inside).getextrema())


@pytest.mark.parametrize("layout", SHIPPED)
def test_paper_and_screen_draw_each_layout_alike(page, tmp_path, layout):
    (tmp_path / "look.toml").write_text(f'layout = "{layout}"\n[layouts.classic]')
    cards = cards_for(layout, tmp_path)
    size = {"landscape": "3.5x2.5in", "tile": "2.5x2.5in", "token": "2.5x2.5in"}.get(layout, "poker")
    pairs = zip(on_paper(cards, tmp_path, size), on_screen(page, cards, tmp_path), strict=True)
    found = [disagreement(*pair, is_round=layout == "token") for pair in pairs]
    assert max(found) < AGREED, found


def test_paper_and_screen_agree_on_a_designers_font_frame_and_icons(page, tmp_path):
    cards, look = MOON_BASE[:2], moon_base(tmp_path) / "look.toml"
    paper = on_paper(cards, tmp_path)
    assert max(map(disagreement, paper, on_screen(page, cards, tmp_path))) < AGREED
    text = look.read_text()
    for old, new in (('"fonts/Mine.ttf"', '"text"'), ("top = 10", "top = 11.5")):  # the check can fail
        look.write_text(text.replace(old, new))
        assert disagreement(paper[1], on_screen(page, cards, tmp_path)[1]) > AGREED


def test_the_classic_layout_as_boxes_is_the_classic_card(tmp_path):
    cards = [Card("Ember", type="Fire", text="Deal 2 damage.", figures={"Cost": "1"})]
    (adapting,) = on_paper(cards, tmp_path)
    (tmp_path / "look.toml").write_text("[layouts.classic]")
    difference = ImageChops.difference(adapting, *on_paper(cards, tmp_path))
    assert 0 < max(ImageStat.Stat(difference).mean) < 5


@pytest.mark.parametrize("layout", ["classic", "plain"])
def test_hebrew_runs_from_the_right_and_words_stay_words_in_any_layout(page, tmp_path, layout):
    (tmp_path / "look.toml").write_text(f'layout = "{layout}"')
    card = Card("<img src=x>", text="שלם 2 **HP** וקבל 5 *XP*")
    page.evaluate(DRAW, {**faces([card], tmp_path), "width": 320})
    hp, xp = (page.get_by_text(word, exact=True).bounding_box()["x"] for word in ("HP", "XP"))
    assert hp > xp and page.locator("img").count() == 0


def test_a_card_with_two_faces_can_be_turned_over_where_it_is_read(page):
    made = faces([Card("Cub", figures={"Back name": "Wolf"})], None)
    page.evaluate(DRAW, {**made, "width": 130})
    assert page.get_by_role("button").count() == 0
    page.evaluate(DRAW, {**made, "width": 320})
    for name in ("Wolf", "Cub"):
        page.get_by_role("button", name="Turn over").click()
        assert page.locator(".card-face .face-title").inner_text() == name
