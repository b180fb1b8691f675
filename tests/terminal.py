"""Errors and warnings as the command line words them."""

import re
from contextlib import contextmanager

import pytest

from cardwright.cli.output import plain
from cardwright.errors import InputError


def said(*messages):
    return " ".join(map(plain, messages))


@contextmanager
def refused(pattern, kind=InputError):
    with pytest.raises(kind) as refusal:
        yield
    assert re.search(pattern, said(refusal.value)), said(refusal.value)
