"""Several models that stand and move together, as a squad or a block."""
