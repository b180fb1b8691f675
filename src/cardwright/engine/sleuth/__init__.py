"""Finds the line of the rules behind a failed check. It needs stack frames, so it is never compiled."""
