"""Sprites of models, their bases and vehicles."""
