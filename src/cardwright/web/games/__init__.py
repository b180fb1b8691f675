"""All that runs a game's code or reads its folder, and the worker processes in which it does so."""
