"""Measures the game's speed and memory against their targets."""
