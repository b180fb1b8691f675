"""The Rules view: checking as you type, and a table to try the rules at."""
