"""What units, their rules and states, and the ground are, in words."""
