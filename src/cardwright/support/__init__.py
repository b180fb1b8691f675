"""Plumbing that knows nothing of card games."""
