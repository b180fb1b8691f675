"""Pickles from version 1 look for this function here."""

from cardwright.engine.card import _unpickle as _unpickle
