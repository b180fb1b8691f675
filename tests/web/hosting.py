"""A real server process, which can be killed and started again on the same port and data."""

import re
import subprocess
import sys
import time
from urllib.parse import urlsplit

import httpx


class Server:
    """`prelude` is Python to run in the server's process first. `limits` are set in its workers too."""

    def __init__(self, folder, *args, data=None, cwd=None, prelude="", limits=None, python=sys.executable):
        self.data = data or folder / "data"
        self.port = 0
        self.args = [str(arg) for arg in args]
        self.prelude = prelude
        if limits:
            (folder / ".site").mkdir()
            setting = f"from cardwright.web import limits; vars(limits).update({limits!r})"
            (folder / ".site" / "sitecustomize.py").write_text(setting)
            self.prelude += f"\n{setting}\nimport sys; sys.path.insert(0, {str(folder / '.site')!r})"
        self._python = python
        self._cwd = cwd or folder
        self._log = folder / "output.txt"
        self._log.touch()
        self.http = httpx.Client(trust_env=False, verify=False, timeout=60)
        self.start()

    def start(self):
        program = f"{self.prelude}\nfrom cardwright.cli.app import main\nmain()"
        flags = ["--no-browser", "--port", str(self.port), "--data", str(self.data)]
        before = len(self.output())
        with self._log.open("ab") as log:
            command = [self._python, "-c", program, "serve", *flags, *self.args]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self._cwd)
        while not (
            ready := re.search(r"(?s)ready at (\S+?/)(?=[#\s]).*?#host=(\S+)\s", self.output()[before:])
        ):
            assert self.process.poll() is None, self.output()
            time.sleep(0.02)
        self.url, self.host_key = ready.groups()
        self.port = urlsplit(self.url).port

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def close(self):
        self.kill()
        self.http.close()

    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def get(self, path, **how):
        return self.http.get(self.url + path, **how)


def until(condition, seconds=30):
    """Wait for something that no message announces."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return outcome
