"""Quick estimates of what units, attacks and positions are worth."""
