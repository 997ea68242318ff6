"""The parts of the battle screen that surround the table."""
