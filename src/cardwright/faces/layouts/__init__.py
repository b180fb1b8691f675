"""Layouts as data: reading them, choosing one for a card, and working out what it draws."""
