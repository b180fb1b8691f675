"""Simulation, exact odds, playtests and tuning, for any game."""
