"""Points, areas, bases and hulls, and the lines and gaps between them."""
