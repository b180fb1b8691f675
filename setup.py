"""Adds the compiled engine to a wheel where there is a C compiler. All else is in pyproject.toml."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.bdist_wheel import bdist_wheel

sys.path.insert(0, str(Path(__file__).parent / "tools"))

from environment import has_compiler

COMPILING = os.environ.get("CARDWRIGHT_PURE", "0") in ("", "0") and has_compiler()


class Wheel(bdist_wheel):  # type: ignore[misc]
    def finalize_options(self) -> None:
        self.distribution.has_ext_modules = lambda: COMPILING
        super().finalize_options()

    def run_command(self, command: str) -> None:
        built = Path(self.get_finalized_command("build").build_lib)
        if command == "build":
            shutil.rmtree(built, ignore_errors=True)  # or files since deleted would be packed again
        super().run_command(command)
        compiler = [sys.executable, "tools/compile.py", str(built / "cardwright")]
        if command == "build" and COMPILING and subprocess.call(compiler):
            self.warn("The engine did not compile, so this wheel runs as pure Python.")


setup(cmdclass={"bdist_wheel": Wheel})
