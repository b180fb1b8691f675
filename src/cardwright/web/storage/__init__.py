"""The tables on disk, in SQLite."""
