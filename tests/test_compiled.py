import os
import sysconfig
from importlib import import_module
from shutil import which

from cardwright import compiled

UNCOMPILED = {"__init__.py", "signals.py", "record.py", "spec.py", "policy.py", "descent.py", "training.py"}


def test_every_file_meant_to_be_compiled_is():
    """./test builds the engine first, so with a compiler and no build this fails."""
    package = compiled.PACKAGE
    parts = "engine", "bots", "games/gold_hat", "games/run_fire", "rulebook/interpreter"
    folders = [package / name for name in parts]
    meant = {path for folder in folders for path in folder.rglob("*.py") if path.name not in UNCOMPILED}
    meant.add(package / "lab/walker.py")
    assert set(compiled.sources()) == meant
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl").split()[0]
    suffix = compiled.SUFFIX if compiled.wanted() and which(compiler) else ".py"
    names = [".".join(path.relative_to(package.parent).with_suffix("").parts) for path in meant]
    assert [name for name in names if not import_module(name).__file__.endswith(suffix)] == []
