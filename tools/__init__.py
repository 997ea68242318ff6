"""Checks for those who work on the game. None of it ships."""
