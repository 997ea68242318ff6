"""Figures from dice that have been rolled: trials of a position, a side's luck, and win rates."""
