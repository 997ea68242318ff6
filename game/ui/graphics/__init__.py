"""Drawing techniques that know nothing of the game: pixels, noise, SVG, fonts and the cache of surfaces."""
