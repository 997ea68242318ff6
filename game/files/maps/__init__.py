"""Map files: loading them as battlefields, checking them, and making new ones."""
