"""The command line. `main.py` finds each command in `commands/`."""
