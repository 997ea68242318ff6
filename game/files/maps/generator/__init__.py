"""Makes a Tiled map from a seed. Points here are complex numbers, in metres from the middle of the table."""
