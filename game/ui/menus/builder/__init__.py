"""The army builder: its screen, its panels and the screen on which an army is painted."""
