"""Run! Fire!: three ranchers, one grass fire, and some bluffing."""
