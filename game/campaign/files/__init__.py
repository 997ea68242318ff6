"""A campaign as its author writes it in Tiled, and as it is saved."""
