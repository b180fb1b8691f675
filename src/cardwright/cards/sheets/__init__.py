"""From a file to cards, a step a module: files, grid, tables, columns, rows. `cards.reader` joins them."""
