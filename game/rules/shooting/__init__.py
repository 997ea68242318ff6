"""The Shooting phase: sight, range, cover and volleys."""
