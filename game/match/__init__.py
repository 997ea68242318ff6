"""A battle being played. It needs no window."""
