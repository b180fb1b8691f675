"""The nodes of a checked rulebook, which play it on the engine. mypyc compiles these."""
