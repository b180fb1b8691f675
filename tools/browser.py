"""Finds the browser that the tests and the screenshots use."""

import os
import shutil

LIGHTEST = "chromium-headless-shell"  # the name of Debian's package too


def find_browser() -> str | None:
    return os.environ.get("CARDWRIGHT_BROWSER") or shutil.which(LIGHTEST) or shutil.which("chromium")
