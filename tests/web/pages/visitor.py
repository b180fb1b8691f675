"""Someone with a browser of their own, who does only what a person could."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1366, "height": 650}
SMALL_PHONE = {"width": 390, "height": 720}
SIDEWAYS_PHONE = {"width": 844, "height": 390}
PATIENCE_MS = 60_000
MOST_PRESSES = 1500

ANY_SMALL_PAGE = "static/logo.svg"
ASKED = '.prompt[data-mood="asking"]'
ENDING = "dialog.ending"
UNPICKED = '[data-choice="card"][aria-pressed="false"]'
SHOWING = """thing => {
    thing.scrollIntoView({ block: 'nearest' });
    const { left, top, width, height } = thing.getBoundingClientRect();
    const parts = [0.5, 0.25, 0.1, 0.9];
    const spots = parts.flatMap(y => parts.map(x => ({ x: left + width * x, y: top + height * y })));
    const own = thing.matches('.zone-whole') ? thing.parentNode : thing;
    return spots.find(({ x, y }) => own.contains(document.elementFromPoint(x, y)));
}"""
SHORT_GOLD_HAT = {"wins_needed": 2, "match_points": 2}  # nobody can win before everyone has moved

expect.set_options(timeout=PATIENCE_MS)


def serious_findings(page):
    found = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]}).response["violations"]
    return [
        (violation["id"], [node["html"][:150] for node in violation["nodes"][:3]])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


class Visitor:
    def __init__(self, browser, size=DESKTOP, motion=False, touch=False):
        # Laid out at full size but painted small, since painting is most of a test's cost.
        self.context = browser.new_context(viewport=size, device_scale_factor=0.25, has_touch=touch)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on("console", self._hear)
        self.moves_sent, self.refusals, self.hints = [], [], []
        self.page.on("websocket", self._listen)
        self.use(size, motion)

    def _listen(self, socket):
        def note(kind, field, notes):
            def hear(frame):
                if (message := json.loads(frame))["type"] == kind:
                    notes.append(message[field])

            return hear

        socket.on("framesent", note("move", "move", self.moves_sent))
        socket.on("framereceived", note("refused", "reason", self.refusals))
        socket.on("framereceived", note("hint", "move", self.hints))

    def _hear(self, line):
        # ANY_SMALL_PAGE names no icon, so the browser guesses at one.
        if line.type == "error" and not line.location["url"].endswith("/favicon.ico"):
            self.errors.append(line.text)

    def use(self, size=DESKTOP, motion=False):
        self.page.set_viewport_size(size)
        self.page.emulate_media(reduced_motion="no-preference" if motion else "reduce")

    def leave(self):
        """Become a stranger again, which is much quicker than opening another browser."""
        if self.page.url.startswith("http"):
            self.page.evaluate("localStorage.clear()")
        self.page.goto("about:blank")
        for notes in (self.errors, self.moves_sent, self.refusals, self.hints):
            notes.clear()

    def remember_pace(self, server, pace):
        self.page.goto(server.url + ANY_SMALL_PAGE)
        self.page.evaluate("pace => localStorage.setItem('cardwright.pace', JSON.stringify(pace))", pace)

    def forgive(self, *expected):
        """The browser itself logs a refused request or a lost connection as an error."""
        self.errors[:] = [error for error in self.errors if not any(words in error for words in expected)]

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def open_file(self, button, path):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(path)

    def set_up(self, server, title, how="Play"):
        self.page.goto(server.url)
        self.page.get_by_role("article", name=title).get_by_role("button", name=how, exact=True).click()

    def sit_down(self, server, game, **plan):
        """Skips the home page's form, for tests that are about the table."""
        self.page.goto(server.url + ANY_SMALL_PAGE)
        table = self.page.evaluate(
            "async plan => (await import('./connection.js')).api('tables', plan)",
            {"game": game, "name": "Ada", "pace": "instant", **plan},
        )
        self.page.goto(f"{server.url}table?id={table['id']}")
        self.page.locator(".scene, .lobby").wait_for()

    def invitation(self):
        return self.page.get_by_label("Link", exact=True).input_value()

    def join(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.press("Sit down")
        expect(self.page.get_by_role("button", name="Rename")).to_be_visible()

    def hand(self):
        return self.page.locator(".held").evaluate_all("cards => cards.map(card => card.dataset.held)")

    def log(self):
        return self.page.locator(".log p").all_text_contents()

    def out_of_sight(self, selector):
        """Whatever is off the screen, scrolled out of the board or the prompt, or spilt from its seat."""
        return self.page.locator(selector).evaluate_all(
            """things => things.filter(thing => {
                const box = thing.getBoundingClientRect();
                const frames = [thing.parentNode.closest('.board, .prompt-bar')];
                if (thing.matches('.counter, .zone')) frames.push(thing.closest('.seat'));
                const edges = frames.filter(Boolean).map(frame => frame.getBoundingClientRect());
                edges.push(new DOMRect(0, 0, innerWidth, innerHeight));
                return box.width && edges.some(({ left, top, right, bottom }) =>
                    Math.max(left - box.left, top - box.top, box.right - right, box.bottom - bottom) > 1.5);
            }).map(thing => thing.className)"""
        )

    def is_asked(self):
        return self.page.locator(ASKED).count() > 0

    def has_finished(self):
        return self.page.locator(ENDING).count() > 0

    def wait_for_move(self):
        """False if the game ends instead."""
        self.page.locator(f"{ASKED}, {ENDING}").first.wait_for()
        return not self.has_finished()

    def click_on(self):
        """One click towards a move: a lit seat if there is one, else a button, else a card."""
        for choice in (
            ".seat-aim:visible",
            '[data-choice="move"]',
            '[data-choice="target"]:visible',
            UNPICKED,
        ):
            if choice.startswith(".seat-aim") and self.page.locator(".seat.aimed").count():
                continue
            if self.page.locator(choice).count():
                return self.click(self.page.locator(choice).last)
        raise AssertionError("The prompt asks for a move, but offers nothing to press.")

    def click(self, thing, touch=False):
        """Press a part of it that shows, since cards overlap."""
        expect(thing).to_be_enabled()
        spot = thing.evaluate(SHOWING)
        assert spot, f"Nothing shows of {thing.get_attribute('aria-label')}."
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(**spot)

    def play_until(self, selector):
        for _ in range(MOST_PRESSES):
            assert self.wait_for_move(), f"The game ended before {selector} showed."
            if self.page.locator(selector).count():
                return
            self.click_on()
        raise AssertionError(f"{selector} never showed.")

    def play_to_the_end(self):
        for _ in range(MOST_PRESSES):
            if not self.wait_for_move():
                return
            self.click_on()
        raise AssertionError("The game did not end.")
