"""Determinization: guessing at what a seat cannot see."""
