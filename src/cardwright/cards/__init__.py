"""Only a name that users' pickles hold."""
