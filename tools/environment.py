"""Makes .venv or says why it cannot, and has the engine compiled where there is a C compiler."""

import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from launch import CHECKOUT, PYTHON, TO_TEST, VENV

COMPILE = [str(PYTHON), str(CHECKOUT / "tools" / "compile.py")]
_RETRY_AFTER = 3600  # seconds before a build that failed, or was cut short, is tried again
# As in cardwright.errors, which cannot be imported yet.
PRINTING_LIBRARIES = ("isal", "pikepdf", "pypdfium2", "typst")
# Building one of those needs tools that no designer has, and takes long to fail.
_PIP = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
_PIP += ["--only-binary", ",".join(PRINTING_LIBRARIES)]
_PINNED = ["-c", "constraints.txt"]
_NO_VENV = "Python could not make .venv."
_NOT_INSTALLED = "The install failed."
# The first that fits is the cause: when pip cannot reach its index, it goes on to say that nothing matches.
_CAUSES = {
    r"No space left|Errno 28|not enough space|quota exceeded": "The disk is full. Make 1 GB of room.",
    r"CERTIFICATE_VERIFY_FAILED|SSLError|SSLCertVerificationError|ssl module .* not available": (
        "A secure connection could not be made. Check the computer's clock, and any proxy or antivirus."
    ),
    r"ProxyError": "The proxy that is set for this computer did not answer.",
    r"Long Path|WinError 206|File name too long": "Its folder's path is too long. Move it higher up.",
    r"WinError 32|being used by another process": "Its files are in use. Stop Cardwright everywhere.",
    r"Permission denied|Access is denied|Read-only file system|Operation not permitted": (
        "It may not write where it needs to. Move the Cardwright folder to one of your own."
    ),
    r"ensurepip is (not\s+available|disabled)|No module named '?(ensurepip|venv)": (
        "This Python lacks its venv module. On Debian or Ubuntu, install the python3-venv package."
    ),
    r"(NewConnection|NameResolution|Timeout)Error|timed out|Connection (reset|refused|aborted|broken)": (
        "The libraries could not be downloaded. Are you online?"
    ),
}
_NO_WHEEL = [
    r"No matching distribution found for ([\w.-]+)",
    r"The user requested \(constraint\) ([\w.-]+)",
    r"Failed building wheel for ([\w.-]+)",
]
_BEING_BUILT = r"(?s).*Collecting ([\w.-]+).*subprocess-exited-with-error"
_RECOVERED = r"(?s).*(Downloading|Using cached) "  # trouble before the last of these was got over


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def install(extras: str, stamp: Path) -> None:
    runs = not failure_of([str(PYTHON), "-c", ""])  # not once the Python that it was made from has gone
    if stamp.exists() and runs:
        return
    say("Setting up Cardwright in .venv. This takes a minute or two, once.")
    if not runs:
        quietly([_base_python(), "-m", "venv", "--clear", str(VENV)], _NO_VENV)
    elif failure_of([str(PYTHON), "-m", "pip", "--version"]):  # Windows could not clear what is running this
        quietly([str(PYTHON), "-m", "ensurepip"], _NO_VENV)
    wanted = [*_PINNED, "-e", f".[{extras}]"]
    if not (extras == TO_TEST and _installed_by_uv(wanted)) and (failure := failure_of([*_PIP, *wanted])):
        if not set(lacking(failure)) & set(PRINTING_LIBRARIES):
            give_up(failure, _NOT_INSTALLED)
        _install_printing_apart(extras)
    subprocess.call([str(PYTHON), "-m", "compileall", "-qq", str(CHECKOUT / "src")])
    for old in VENV.glob("ready-*"):
        old.unlink()
    stamp.touch()


def _installed_by_uv(wanted: list[str]) -> bool:
    """The tests need uv anyway, and it is quicker. If it fails, pip is left to say why."""
    uv = [str(PYTHON), "-m", "uv", "pip", "install", "--compile-bytecode", "--python", str(PYTHON)]
    uv += ["--only-binary", ",".join(PRINTING_LIBRARIES)]
    return not (failure_of([*_PIP, *_PINNED, "uv"]) or failure_of([*uv, *wanted]))


def _install_printing_apart(extras: str) -> None:
    """A pinned printing library has no wheel here. Another version may, and all else can do without."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"]
    wanted += [each for extra in extras.split(",") for each in project["optional-dependencies"][extra]]
    printing = [each for each in wanted if re.split(r"[^\w.-]", each)[0] in PRINTING_LIBRARIES]
    quietly([*_PIP, *_PINNED, *(each for each in wanted if each not in printing)], _NOT_INSTALLED)
    quietly([*_PIP, "--no-deps", "-e", "."], _NOT_INSTALLED)
    if failure := failure_of([*_PIP, *printing]):
        if not lacking(failure):
            give_up(failure, _NOT_INSTALLED)
        say(f"Everything will work but printing. {cause_of(failure)}")


def restart() -> NoReturn:
    """Run the same command again, inside .venv."""
    command = [str(PYTHON), *sys.argv]
    if os.name == "nt":  # where exec would return to the prompt while the new process runs
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the new process too, which answers it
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
    if sys.platform == "darwin" and failure_of(["xcode-select", "-p"]):
        return False  # the compiler on the PATH is a stand-in, which only offers to install a real one
    # Windows keeps its compiler off the PATH, so there the build itself finds out.
    return headers.exists() and (os.name == "nt" or bool(command and shutil.which(command[0])))


def quietly(command: list[str], what: str) -> None:
    if failure := failure_of(command):
        give_up(failure, what)


def failure_of(command: list[str]) -> str:
    """All that it printed, if it failed."""
    try:
        done = subprocess.run(
            command,
            cwd=CHECKOUT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
    except OSError as error:
        return str(error)
    return (done.stdout.strip() or f"It ended with status {done.returncode}.") if done.returncode else ""


def give_up(failure: str, what: str) -> NoReturn:
    """With the cause in one line, and the whole story in a file; or if the cause is unknown, its end."""
    if not (cause := cause_of(failure)):
        sys.exit(f"{failure[-4000:]}\n{what}")
    with suppress(OSError):
        (log := VENV / "setup.log").write_text(failure, "utf-8")
        cause += f" The details are in {log}."
    sys.exit(f"{what} {cause}")


def cause_of(output: str) -> str:
    """A sentence or two, or "" if it is none that we know."""
    if cause := _circumstance(output):
        return cause
    if not (names := lacking(output)):
        return ""
    system = f"macOS {platform.mac_ver()[0]}" if platform.system() == "Darwin" else platform.system()
    return (
        f'The library "{names[0]}" has no build for Python {platform.python_version()} on {system} '
        f"({platform.machine()}). Another version of Python may have one: install it, and delete .venv."
    )


def lacking(output: str) -> list[str]:
    """The libraries that have no wheel for this computer, if that is the cause."""
    if _circumstance(output):
        return []
    names = [name for pattern in _NO_WHEEL for name in re.findall(pattern, output)]
    built = re.match(_BEING_BUILT, output)
    return [name.lower() for name in names or (built.groups() if built else ())]


def _circumstance(output: str) -> str:
    recovered = re.match(_RECOVERED, output)
    ending = output[recovered.end() :] if recovered else output
    return next((cause for signs, cause in _CAUSES.items() if re.search(signs, ending)), "")


def _base_python() -> str:
    return str(getattr(sys, "_base_executable", sys.executable))
