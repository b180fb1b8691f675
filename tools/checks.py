"""What ./test runs: the linters and pure Python tests while the engine compiles, then the rest on it."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from browser import LIGHTEST, find_browser
from environment import COMPILE, has_compiler, quietly, say
from launch import CHECKOUT, PYTHON

from cardwright import compiled

QUICK_LINTERS = [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["lint-imports", "--no-logo"]]
LINTERS = [*QUICK_LINTERS, ["mypy"]]
WORKERS = min(os.cpu_count() or 1, 8) + 1  # one is usually waiting, for an animation or a time limit
PYTEST = ["pytest", "-q", "--dist", "worksteal"]
FULL_TESTS = [*PYTEST, "-n", str(WORKERS)]
QUICK_TESTS = [*PYTEST, "-n", "auto", "-m", "not slow"]
# The tests of what is compiled. CARDWRIGHT_PURE=1 ./test runs every test as pure Python.
IN_BOTH_FORMS = ["tests/engine", "tests/bots", "tests/games"]
# These are not about the engine, so they need not wait for the compiler.
MEANWHILE = [
    *("tests/sheets", "tests/faces", "tests/printing", "tests/quote", "tests/support"),
    *("tests/web/http", "tests/web/workshop"),
]


def quick(pytest_arguments: list[str]) -> int:
    checks = [*QUICK_LINTERS, [*QUICK_TESTS, *pytest_arguments]]
    return verdict([check for check in checks if tool(check, CARDWRIGHT_PURE="1")])


def run(pytest_arguments: list[str]) -> int:
    pure = not (compiled.wanted() and has_compiler())
    compiling = None if pure else subprocess.Popen(COMPILE)
    is_in_stages = not (pure or pytest_arguments)
    with ThreadPoolExecutor(1) as aside:
        installing = aside.submit(install_programs)
        failed = [] if pytest_arguments else [linter for linter in LINTERS if tool(linter)]
        if is_in_stages and tool(tests := [*QUICK_TESTS, *IN_BOTH_FORMS], CARDWRIGHT_PURE="1"):
            failed.append(tests)
        installing.result()
    if is_in_stages and tool(tests := [*FULL_TESTS, *MEANWHILE], CARDWRIGHT_PURE="1"):
        failed.append(tests)
    if compiling is not None and compiling.wait():
        return 1
    if pytest_arguments:
        return tool(["pytest", *pytest_arguments])
    if tool(FULL_TESTS if pure else [*FULL_TESTS, *(f"--ignore={folder}" for folder in MEANWHILE)]):
        failed.append(["pytest"])
    return verdict(failed)


def verdict(failed: list[list[str]]) -> int:
    for command in failed:
        say(f"FAILED: {' '.join(command)}")
    return 1 if failed else 0


def tool(command: list[str], **variables: str) -> int:
    say(f"== {' '.join([*(f'{name}={value}' for name, value in variables.items()), *command])}")
    program = str(PYTHON.parent / command[0])
    return subprocess.call([program, *command[1:]], cwd=CHECKOUT, env={**os.environ, **variables})


def install_programs() -> None:
    """A browser to play in, and a reverse proxy to play through."""
    missing = [] if find_browser() else [LIGHTEST]
    if not (shutil.which("nginx") or Path("/usr/sbin/nginx").exists()):
        missing.append("nginx")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if missing and as_root and shutil.which("apt-get"):
        say(f"Installing {' and '.join(missing)}.")
        quietly(["apt-get", "update"], "apt-get could not update its lists.")
        quietly(["apt-get", "install", "-y", "--no-install-recommends", *missing], "apt-get failed.")
        return
    if LIGHTEST in missing:
        hint = "Set CARDWRIGHT_BROWSER to the path of a Chrome or Chromium."
        quietly([str(PYTHON), "-m", "playwright", "install", "chromium"], f"No browser to test in. {hint}")
    if "nginx" in missing:
        say("The reverse proxy test will fail until you install nginx, which needs an administrator.")
