"""Secrets: made from the system's random source, and kept only as digests."""

import secrets
from hashlib import sha256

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
