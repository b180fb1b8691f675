"""Cards on paper: typesetting, targets and preflight."""
