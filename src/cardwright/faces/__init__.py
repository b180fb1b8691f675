"""How a card looks, on the screen and on paper."""
