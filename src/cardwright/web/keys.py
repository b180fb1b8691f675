"""Secrets, made from the system's random source. All but the host's are kept only as digests."""

import re
import secrets
from hashlib import sha256
from pathlib import Path

from cardwright.errors import InputError
from cardwright.remedies import Remedy
from cardwright.support.files import whole
from cardwright.support.toml_files import read_toml, to_toml

KEY_PATTERN = r"^[A-Za-z0-9_-]{32,128}$"


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def new_table_id() -> str:
    return secrets.token_hex(8)


def digest(secret: str) -> str:
    """A secret is too long to guess, so it needs neither salt nor a slow hash."""
    return sha256(secret.encode()).hexdigest()


def same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


class HostKey:
    """It outlasts a restart, in a file that only its owner can read."""

    FILE, FORMAT = "host.key", 1

    def __init__(self, data: Path, fresh: bool = False) -> None:
        self._file = data / self.FILE
        self.secret: str
        if self._file.exists() and not fresh:
            self.secret = self._stored()
        else:
            self.replace()

    @property
    def for_files(self) -> str:
        """A lesser key, for a cookie. It changes with this one, and does not give it away."""
        return digest(f"files {self.secret}")

    def replace(self) -> None:
        secret = new_secret()
        with whole(self._file) as draft:
            draft.touch(0o600)
            draft.write_text(to_toml({"key": secret}, self.FORMAT), encoding="utf-8")
        self.secret = secret

    def _stored(self) -> str:
        remedy = Remedy("To make a new key", "new_key")
        try:
            secret = str(read_toml(self._file, self.FORMAT).get("key"))
        except InputError as fault:
            raise InputError(fault, remedy) from None
        if not re.fullmatch(r"[\w-]{22,128}", secret, re.ASCII):
            raise InputError(f"{self._file} is damaged: it holds no key.", remedy)
        return secret
