import io
import re
import stat
import zipfile

import pytest

from cardwright.web.workshop.routes import router
from tests.web.workshop.designer import picture
from tests.web.workshop.owner import Owner

pytestmark = pytest.mark.slow

CARDS = "Name,Count\nBat,2\nCat,3\n"


def guarded_routes():
    from fastapi import FastAPI

    app = FastAPI()
    app.include_router(router)
    paths = app.openapi()["paths"]
    return [
        (method.upper(), path)
        for path in paths
        for method in paths[path]
        if path.startswith("/api/") and not path.startswith("/api/studio")
    ]


def test_every_new_route_needs_the_key_even_on_loopback(owner, server):
    project, routes = owner.start(), guarded_routes()
    assert len(routes) > 25
    for method, path in routes:
        address = server.url + re.sub(r"{.*?}", "1", path.replace("{project}", project.id))[1:]
        for headers in ({}, {"X-Host-Key": "wrong"}):
            assert server.http.request(method, address, headers=headers).status_code == 403, (method, path)


def test_the_cookie_shows_pictures_and_nothing_else(owner, server):
    project = owner.start(files={"cards.csv": CARDS, "art/bat.png": picture(4)})
    cookie = {"Cookie": project.ask("GET").headers["set-cookie"].split(";")[0]}
    address = f"api/projects/{project.id}"
    assert server.get(f"{address}/files/art/bat.png", headers=cookie).content == picture(4)
    assert server.get(f"{address}/files/cards.csv", headers=cookie).status_code == 404
    assert server.get(f"{address}/documents/cards.csv", headers=cookie).status_code == 403
    (project.folder.parent / "other.png").write_bytes(picture(4))
    assert server.get(f"{address}/files/..%2Fother.png", headers=cookie).status_code == 404


@pytest.mark.parametrize("name", ["rules.py", "card.typ", "pack.toml"])
def test_no_other_file_can_be_saved(owner, name):
    project = owner.start()
    assert project.ask("PUT", f"documents/{name}", json={"content": "x", "base": ""}).status_code == 404
    assert project.ask("PUT", f"files/{name}", content=b"x").status_code == 400
    assert not (project.folder / name).exists()


def test_the_key_and_the_work_outlast_a_kill_and_the_key_can_be_replaced(serve):
    server = serve()
    owner, first = Owner(server), server.host_key
    project = owner.start()
    project.save("rules.txt", "Pets, for 2 players\n")
    server.restart()
    assert server.host_key == first
    assert stat.S_IMODE((server.data / "host.key").stat().st_mode) == 0o600
    assert project.get()["about"]["title"] == "Pets"

    second = owner.ask("POST", "host-key").json()["key"]
    assert project.ask("GET").status_code == 403
    server.host_key = second
    assert project.ask("GET").status_code == 200
    server.args.append("--new-key")
    server.restart()
    assert server.host_key not in (first, second)


@pytest.mark.parametrize("game", ["hearts", "gold-hat"])
def test_a_project_from_the_shelf_is_a_game_of_its_own_with_no_code(owner, game):
    project = owner.start("Café Night!", game=game)
    assert project.id == "café-night"
    assert not list(project.folder.rglob("*.py"))
    rows = project.get("documents/cards.csv")["content"]
    project.save("cards.csv", rows)
    assert project.ask("PATCH", json={"title": "Tea Time"}).json()["title"] == "Tea Time"
    assert project.ask("POST", "game").json()["title"] == "Tea Time"

    copy = owner.start("Tea Time", copy=project.id)
    assert copy.get("documents/cards.csv")["content"] == rows
    pack = copy.ask("GET", "export/pack").raise_for_status().content
    copy.ask("DELETE").raise_for_status()
    assert owner.ask("POST", "packs", content=pack).json() == {"id": "tea-time", "title": "Tea Time"}
    assert owner.ask("GET", "projects/tea-time").json()["documents"]["cards.csv"]["content"] == rows


def test_a_deleted_project_comes_back_with_its_history_beside_its_namesake(owner):
    project = owner.start("Pets", files={"cards.csv": CARDS})
    project.keep("Club night")
    deleted = project.ask("DELETE").json()["id"]
    assert project.ask("GET").status_code == 404
    assert owner.start("Pets").id == "pets"
    assert owner.ask("POST", f"deleted-projects/{deleted}").json()["id"] == "pets-2"
    assert owner.ask("GET", "projects/pets-2/versions").json()["versions"][0]["name"] == "Club night"

    deleted = owner.ask("DELETE", "projects/pets-2").json()["id"]
    owner.ask("DELETE", f"deleted-projects/{deleted}").raise_for_status()
    assert deleted not in [each["id"] for each in owner.ask("GET", "projects").json()["deleted"]]


def test_the_folder_that_serve_started_in_is_a_project_that_keeps_the_servers_files_out(serve, tmp_path):
    (tmp_path / "cards.csv").write_text(CARDS)
    owner = Owner(serve(cwd=tmp_path, data=tmp_path / "data"))
    (listed,) = owner.ask("GET", "projects").json()["projects"]
    path = f"projects/{listed['id']}"
    assert "Delete it yourself" in owner.ask("DELETE", path).json()["error"]
    names = zipfile.ZipFile(io.BytesIO(owner.ask("GET", f"{path}/export/zip").content)).namelist()
    assert f"{tmp_path.name}/cards.csv" in names
    assert not [name for name in names if "key" in name.partition("/")[2] or "sqlite" in name]


def test_a_game_that_cannot_be_played_says_why_and_plays_as_soon_as_it_is_mended(owner):
    project = owner.start(game="eights")
    rules = project.get("documents/rules.txt")["content"]
    project.save("rules.txt", f"{rules}\nWobble the table\n")
    assert "Wobble" in project.ask("POST", "game").json()["error"]
    project.save("rules.txt", rules)
    assert project.ask("POST", "game").json()["id"] == project.id
