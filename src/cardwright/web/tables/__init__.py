"""The tables in memory: who sits where, whose move it is, and what each is sent."""
