"""Cards, and the spreadsheets they come from."""
