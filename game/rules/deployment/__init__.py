"""Placing the armies on the table."""
