"""Cards on paper: layout, targets, preflight and quotes."""
