"""Scripts for those who work on the game. None of them ships."""
