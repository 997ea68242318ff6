"""Dice and tables, one module for each phase, and the turn sequence that calls them."""
