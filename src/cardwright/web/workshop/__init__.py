"""The designer's pages, Print and Playtest, and the jobs that they start."""
