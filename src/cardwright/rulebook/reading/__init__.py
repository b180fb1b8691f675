"""From text to trees, by the one grammar."""
