"""What ./run does when pip fails."""

import importlib
import subprocess
import sys
from pathlib import Path

import pytest

from cardwright import errors

NO_MATCH = "ERROR: No matching distribution found for {}==1.0"
RETRYING = "WARNING: Retrying (Retry(total=0)) after connection broken by '{}': /simple/typst/\n"
OFFLINE = RETRYING.format("NewConnectionError('Failed to establish a new connection')")


@pytest.fixture
def environment(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "tools")
    module = importlib.import_module("environment")
    monkeypatch.setattr(module, "VENV", tmp_path)
    return module


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (OFFLINE + NO_MATCH.format("typst"), "Are you online"),
        (RETRYING.format("SSLError(SSLCertVerificationError(1))") + NO_MATCH.format("typst"), "secure"),
        (RETRYING.format("ProxyError('Cannot connect', NewConnectionError())"), "proxy"),
        (
            "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device",
            "is full",
        ),
        ("Error: [Errno 13] Permission denied: '/opt/cardwright/.venv'", "may not write"),
        ("The virtual environment was not created because ensurepip is not\navailable.", "python3-venv"),
        (OFFLINE + "Downloading a.whl\n" + NO_MATCH.format("scipy"), '"scipy" has no build for Python 3.'),
        ("Collecting a\nCollecting lxml\n  error: subprocess-exited-with-error", '"lxml" has no build'),
    ],
)
def test_a_failure_is_told_by_its_cause(environment, tmp_path, output, cause):
    with pytest.raises(SystemExit, match=cause) as ending:
        environment.give_up(output, "It failed.")
    assert "\n" not in ending.value.code
    assert (tmp_path / "setup.log").read_text("utf-8") == output


def test_a_failure_of_unknown_cause_is_shown_and_not_guessed_at(environment):
    with pytest.raises(SystemExit, match=r"^Gremlins\nIt failed\.$"):
        environment.give_up("Gremlins", "It failed.")


@pytest.mark.slow
def test_pips_own_words_for_a_missing_wheel_are_understood(environment, tmp_path):
    (tmp_path / "pins.txt").write_text("typst==0.15.2\n")
    pip = [sys.executable, "-m", "pip", "download", "--isolated", "--no-index", "-d", str(tmp_path)]
    for pins in ([], ["-c", str(tmp_path / "pins.txt")]):
        assert set(environment.lacking(environment.failure_of([*pip, *pins, "typst>=0.15"]))) == {"typst"}


@pytest.mark.parametrize(("lacking", "ready"), [("typst", True), ("scipy", False)])
def test_only_a_printing_library_can_be_done_without(
    environment, monkeypatch, tmp_path, capsys, lacking, ready
):
    installed = []

    def pip(command):
        wanted = command[len(environment._PIP) :]
        if any(each.startswith((lacking, ".[")) for each in wanted):
            return NO_MATCH.format(lacking)
        installed.extend(wanted)
        return ""

    monkeypatch.setattr(environment, "failure_of", pip)
    monkeypatch.setattr(subprocess, "call", lambda command: 0)
    if ready:
        environment.install("compile", tmp_path / "ready")
        assert {"scipy", "fastapi", "mypy>=2.5", "."} <= set(installed)
        assert 'but printing. The library "typst"' in capsys.readouterr().err
    else:
        with pytest.raises(SystemExit, match='"scipy" has no build'):
            environment.install("compile", tmp_path / "ready")
    assert (tmp_path / "ready").exists() == ready
    assert environment.PRINTING_LIBRARIES == errors.PRINTING_LIBRARIES
