"""Gold Hat: a take-that comedy about a tournament at a games convention."""
