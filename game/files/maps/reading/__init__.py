"""From Tiled's classes and shapes to the parts of a battlefield: terrain, zones, objectives and triggers."""
