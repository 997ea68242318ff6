"""The rulebook and its glossary, as the game shows and searches them."""
