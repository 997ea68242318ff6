"""Shapes, paths and formations. It knows metres, and no rules."""
