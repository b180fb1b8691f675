"""What ./run and ./test start. When all is ready this must be quick, so it imports little."""

import os
import signal
import sys
from pathlib import Path
from zlib import crc32

CHECKOUT = Path(__file__).resolve().parent.parent
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TO_PLAY = "compile"
TO_TEST = "compile,dev,dask,openspiel,pettingzoo"


def stamp(extras: str) -> Path:
    """A file that exists once these extras are installed, for this checkout and these pins."""
    wanted = b"".join((CHECKOUT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    return VENV / f"ready-{crc32(wanted + bytes(CHECKOUT) + extras.encode()):08x}"


def script() -> str:
    """How to start Cardwright from the folder that the user is in."""
    name = "run.cmd" if os.name == "nt" else "run"
    return f".{os.sep}{name}" if Path.cwd().resolve() == CHECKOUT else str(CHECKOUT / name)


def stop(number: int, frame: object) -> None:
    """Until Cardwright itself takes over. A set-up that is cut short goes on next time."""
    print("cardwright: Stopped.", file=sys.stderr)
    sys.exit(128 + number)


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
    if sys.version_info < (3, 11):  # noqa: UP036 (this is what tells an older Python so)
        sys.exit("Cardwright needs Python 3.11 or later. Install it from python.org, then try again.")
    testing = os.environ.get("CARDWRIGHT_TOOL") == "checks"
    extras = TO_TEST if testing else TO_PLAY
    inside = Path(sys.prefix).resolve() == VENV.resolve()
    quick = testing and sys.argv[1:2] == ["--quick"]
    if not (inside and (stamp(extras).exists() or stamp(TO_TEST).exists())):
        import environment

        if quick and not stamp(extras).exists():
            sys.exit("--quick installs nothing, and .venv is missing or out of date. Run ./test once.")
        environment.install(extras, stamp(extras))
        environment.restart()

    os.environ.pop("CARDWRIGHT_TOOL", None)
    if testing:
        import checks

        sys.exit(checks.quick(sys.argv[2:]) if quick else checks.run(sys.argv[1:]))

    from cardwright import compiled

    if compiled.wanted() and not compiled.in_use():
        import environment

        environment.compile_engine(compiled.build_folder(), serving=sys.argv[1:2] in ([], ["serve"]))

    os.environ["CARDWRIGHT_COMMAND"] = script()

    from cardwright.support.stopping import stop_on_signals

    stop_on_signals()

    from cardwright.cli.app import main as cardwright

    cardwright()


if __name__ == "__main__":
    main()
