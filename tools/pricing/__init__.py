"""Fits the formula for fair prices to battles, and searches for lists that beat their price."""
