"""Map files: from Tiled's classes and shapes to a battlefield, and the checks of it."""
