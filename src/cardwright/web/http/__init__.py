"""Routes and sockets, and who may use them."""
