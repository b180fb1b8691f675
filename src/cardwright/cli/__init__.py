"""One thin module a command. Each imports its subject late, so that --help is quick."""
