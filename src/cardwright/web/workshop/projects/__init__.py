"""Projects, their files and their versions."""
