"""The table, and the drivers that play, pause, replay and redraw a game on it."""
