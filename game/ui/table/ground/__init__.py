"""The battlefield itself: its picture, its place names, its scars and its weather."""
