"""Makes .venv, and has the engine compiled where there is a C compiler."""

import os
import shutil
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from typing import NoReturn

from launch import CHECKOUT, PYTHON, VENV

COMPILE = [str(PYTHON), str(CHECKOUT / "tools" / "compile.py")]
_RETRY_AFTER = 3600  # seconds before a build that failed, or was cut short, is tried again


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def install(extras: str, stamp: Path) -> None:
    if stamp.exists() and PYTHON.exists():
        return
    say("Setting up Cardwright in .venv. This takes a minute or two, once.")
    if not PYTHON.exists() or not any(VENV.glob("**/site-packages/pip")):
        hint = "On Debian or Ubuntu, install the python3-venv package."
        quietly([_base_python(), "-m", "venv", "--clear", str(VENV)], f"Python could not make .venv. {hint}")
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    quietly([*pip, "-c", "constraints.txt", "-e", f".[{extras}]"], "The install failed. Are you online?")
    subprocess.call([str(PYTHON), "-m", "compileall", "-qq", str(CHECKOUT / "src")])
    for old in VENV.glob("ready-*"):
        old.unlink()
    stamp.touch()


def restart() -> NoReturn:
    """Run the same command again, inside .venv."""
    command = [str(PYTHON), *sys.argv]
    if os.name == "nt":  # where exec would return to the prompt while the new process runs
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def compile_engine(build: Path, serving: bool) -> None:
    """Wait for the first build, unless people are waiting to play. Later ones go on behind the scenes."""
    log = VENV / f"compile-{build.name}.log"
    if not has_compiler() or (log.exists() and time.time() - log.stat().st_mtime < _RETRY_AFTER):
        return
    first = not any(VENV.glob("compile-*.log"))
    with log.open("wb") as output:
        compiling = subprocess.Popen(
            COMPILE, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )
    if first and not serving:
        say("Compiling the engine, which makes playtests faster. This takes a minute, once.")
        if compiling.wait() == 0:
            restart()
        say(f"It did not compile, so Cardwright will run as pure Python. See {log}.")


def has_compiler() -> bool:
    command = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "").split()
    headers = Path(sysconfig.get_path("include"), "Python.h")
    # Windows keeps its compiler off the PATH, so there the build itself finds out.
    return headers.exists() and (os.name == "nt" or bool(command and shutil.which(command[0])))


def quietly(command: list[str], failure: str) -> None:
    done = subprocess.run(
        command, cwd=CHECKOUT, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    if done.returncode:
        sys.exit(f"{done.stdout[-2000:]}{done.stderr[-2000:]}\n{failure}")


def _base_python() -> str:
    return str(getattr(sys, "_base_executable", sys.executable))
