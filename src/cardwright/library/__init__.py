"""Finding games, loading them, and filling their boxes."""
