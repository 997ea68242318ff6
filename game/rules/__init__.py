"""The engine and the turn sequence, and a folder for each chapter of the rulebook."""
