"""Army files: reading, editing and writing them."""
