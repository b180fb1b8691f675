"""The table as data and sentences, for any front end to draw."""
