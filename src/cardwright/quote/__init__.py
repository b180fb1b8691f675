"""Whether a print run pays."""
