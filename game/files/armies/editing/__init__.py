"""Changing an army list: by hand in the army builder, or by itself to a number of points."""
