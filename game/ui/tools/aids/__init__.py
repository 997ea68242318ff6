"""Aids that a player can use during any decision: the hint, the ruler and the threat range."""
