"""Whoever has the host's key, at work on projects without a browser."""

from pathlib import Path


class Owner:
    def __init__(self, server):
        self.server = server

    def ask(self, method, path, **how):
        """`path` is under api/."""
        headers = {"X-Host-Key": self.server.host_key}
        answer = self.server.http.request(method, f"{self.server.url}api/{path}", headers=headers, **how)
        self.server.http.cookies.clear()  # the client is shared with other people
        return answer

    def start(self, title="My Game", files=None, **source):
        """`files` are written straight to the folder, in place of the first cards. None deletes one."""
        answer = self.ask("POST", "projects", json={"title": title, "empty": bool(files), **source})
        assert answer.status_code == 200, answer.text
        project = OwnedProject(self, answer.json())
        for name, content in (files or {}).items():
            project.write(name, content)
        return project

    def clear_up(self):
        for project in self.ask("GET", "projects").json()["projects"]:
            if (Path(project["folder"]) / ".cardwright-project").is_dir():
                self.ask("DELETE", f"projects/{project['id']}")


class OwnedProject:
    def __init__(self, owner, listed):
        self.owner, self.id, self.folder = owner, listed["id"], Path(listed["folder"])

    def ask(self, method, path="", **how):
        return self.owner.ask(method, f"projects/{self.id}/{path}".rstrip("/"), **how)

    def get(self, path=""):
        return self.ask("GET", path).raise_for_status().json()

    def save(self, name, content):
        """As the page would."""
        edit = {"content": content, "base": self.get(f"documents/{name}")["revision"]}
        return self.ask("PUT", f"documents/{name}", json=edit).raise_for_status().json()

    def keep(self, name=""):
        return self.ask("POST", "versions", json={"name": name}).raise_for_status().json()["number"]

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8-sig")

    def write(self, name, content):
        """As another program would."""
        (file := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            file.unlink(missing_ok=True)
        else:
            file.write_bytes(content.encode() if isinstance(content, str) else content)

    def address(self, view="cards"):
        server = self.owner.server
        return f"{server.url}workshop?project={self.id}&view={view}#host={server.host_key}"
