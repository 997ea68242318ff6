"""The states that a unit can be left in, and the chances of going from one to another."""
