"""Reading and writing maps, armies, saves and settings."""
