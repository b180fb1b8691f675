"""Where Cardwright keeps what a user has saved."""

import os
from pathlib import Path


def data_folder(given: Path | None = None) -> Path:
    """The folder given, else the one in CARDWRIGHT_DATA, else the system's usual. It may not exist yet."""
    from platformdirs import user_data_dir

    chosen = given or os.environ.get("CARDWRIGHT_DATA") or user_data_dir("cardwright", appauthor=False)
    return Path(chosen).expanduser().resolve()
