"""The screens of the one-turn challenges."""
