"""The army builder: its screen, its panels and the dialog in which an army is painted."""
