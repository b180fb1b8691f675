"""The Test view and the Playtest page."""
