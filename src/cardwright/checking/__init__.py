"""Does a game keep the engine's rules? Conformance, leaks, and its folder's own tests."""
