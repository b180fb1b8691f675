"""The free table: a game with no rules, at which anyone may move anything at any time."""
