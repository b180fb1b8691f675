"""Compile the engine, the bots and the built-in games with mypyc: python tools/compile.py [PACKAGE_FOLDER]"""

from __future__ import annotations

import os
import runpy
import shutil
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src" / "cardwright"


def compile_package(package: Path) -> None:
    # Read as a script: importing the package would load the very build that this replaces.
    loader = runpy.run_path(str(package / "compiled.py"))
    wanted = loader["build_folder"](package)
    if wanted.is_dir():
        return
    if (ready := SOURCE / wanted.relative_to(package)).is_dir():  # a wheel, of source that ./run has compiled
        shutil.copytree(ready, wanted)
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # A copy, so that an edit made meanwhile cannot get into a build named for the older source.
        copy = Path(scratch) / "cardwright"
        shutil.copytree(package, copy, ignore=shutil.ignore_patterns("_compiled", "__pycache__"))
        target = package / loader["build_folder"](copy).relative_to(copy)
        built = _mypyc(Path(scratch), loader["sources"](copy))
        arriving = target.with_name(f"arriving-{os.getpid()}")
        arriving.mkdir(parents=True)
        for library in built.rglob(f"*{loader['SUFFIX']}"):
            shutil.copy(library, arriving / ".".join(library.relative_to(built).parts))
    if not target.exists():
        arriving.rename(target)
    # The newest few stay: a running server may still be importing from one, or an edit be undone.
    for old in sorted(target.parent.iterdir(), key=lambda folder: folder.stat().st_mtime)[:-3]:
        shutil.rmtree(old, ignore_errors=True)


def _mypyc(folder: Path, sources: list[Path]) -> Path:
    from contextlib import chdir

    from mypyc.build import mypycify
    from setuptools import setup

    checks = ["--follow-imports=silent", "--ignore-missing-imports", "--no-site-packages", "--config-file="]
    with chdir(folder):
        files = [str(source.relative_to(folder)) for source in sources]
        modules = mypycify([*checks, *files], opt_level="3", debug_level="0", group_name="cardwright_engine")
        if os.name != "nt":
            # Otherwise any function might be replaced at load time, and so none is inlined.
            modules[0].extra_compile_args += ["-fvisibility=hidden", "-fno-plt"]
        setup(name="engine", ext_modules=modules, packages=[], script_args=["-q", "build_ext", "-b", "built"])
    return folder / "built"


if __name__ == "__main__":
    compile_package(Path(sys.argv[1]).resolve() if sys.argv[1:] else SOURCE)
