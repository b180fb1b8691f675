"""The language taught: its phrases, recipes and basics. The Workshop and the docs both show these."""
