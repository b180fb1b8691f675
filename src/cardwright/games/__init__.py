"""The built-in games, and the shelf that finds any game by name or folder."""
