"""Each check takes the evidence and the risk of a false alarm that it may spend, and gives verdicts."""
