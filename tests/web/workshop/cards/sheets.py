"""Files to import, and importing them without a browser."""

import io
import zipfile

from PIL import Image


def picture(colour):
    Image.new("RGB", (40, 40), colour).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return saved.getvalue()


def send(project, name, contents):
    """Gives the wish to import that file."""
    return project.ask("POST", "cards/uploads", params={"name": name}, content=contents).json()


def preview(project, wish):
    answer = project.ask("POST", "cards/import/preview", json=wish)
    assert answer.status_code == 200, answer.text
    return answer.json()


def accept(project, wish):
    answer = project.ask("POST", "cards/import/accept", json=wish)
    assert answer.status_code == 200, answer.text
    return answer.json()


def rows_of(project):
    return project.get("documents/cards.csv")["content"]
