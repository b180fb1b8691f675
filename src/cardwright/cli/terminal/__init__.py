"""Any game in a terminal, drawn from the same pictures as the browser."""
