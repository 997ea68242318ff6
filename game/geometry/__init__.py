"""Shapes, sight, path cost, the planner, bodies and formations. Knows metres, and no rules."""
