"""Players that work at any game, and the driver that seats them."""
