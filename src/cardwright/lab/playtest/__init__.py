"""Is a game broken? Experiments that any game can be put through, and a report on what they show."""
