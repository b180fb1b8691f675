"""What a person does on the Print page and in the Print view."""

DROP = """(zone, [name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(zone, name, text):
    zone.evaluate(DROP, [name, text])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose_file(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def download(page):
    with page.expect_download() as started:
        page.get_by_role("link", name="Download").click()
    return started.value


def shown_cards(page):
    pictures = page.locator(".preview:not([aria-busy]) img")
    pictures.first.wait_for()
    return pictures.evaluate_all("all => Promise.all(all.map(image => image.decode().then(() => image.alt)))")
