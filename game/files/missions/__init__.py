"""Mission files, and how one is laid out on a map."""
