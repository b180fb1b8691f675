"""The table, its cards, and the drivers that decide each choice and chance on it."""
