"""What `steadfast check` reports about each kind of file."""
