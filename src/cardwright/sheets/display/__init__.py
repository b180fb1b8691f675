"""What a spreadsheet program shows beyond the values: a module for each kind of file, each on a library."""
