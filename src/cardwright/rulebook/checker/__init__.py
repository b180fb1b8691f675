"""From the phrases that were read to the interpreter's nodes, or to everything that is wrong with them."""
