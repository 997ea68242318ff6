"""The parts of the `simulate` command."""
