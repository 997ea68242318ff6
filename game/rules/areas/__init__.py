"""Weapons that cover an area of the table: blasts, flame and smoke."""
