"""The lessons and the challenges, which both begin from a set position."""
