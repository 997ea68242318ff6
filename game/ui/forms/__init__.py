"""Text fields, sliders and lists, and the screens that hold them."""
