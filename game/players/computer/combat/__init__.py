"""How the computer chooses its shots, charges and reactions."""
