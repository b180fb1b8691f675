"""The rulebook language: `rules.txt` and the Does column, read, checked and played."""
