"""A game's folder as one zip file, to give away."""
