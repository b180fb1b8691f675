"""Play, playtest and print small card games."""
