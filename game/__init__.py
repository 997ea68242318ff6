"""Steadfast: a turn-based tabletop wargame."""
