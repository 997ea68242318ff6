"""A campaign in sentences."""
