"""The Print view and the Print page."""
