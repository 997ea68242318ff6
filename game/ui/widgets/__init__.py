"""The theme and the widgets. Lengths are in units of the 1280 × 720 layout, and a painter scales them."""
