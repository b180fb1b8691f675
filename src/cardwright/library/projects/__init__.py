"""A game's folder as something to edit: its documents, their history, and starting and ending one."""
