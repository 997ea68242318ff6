"""Chances, from the rules' own description of an attack."""
