"""From a spreadsheet to cards. `reader.py` joins the steps: files, grid, tables, columns, rows."""
