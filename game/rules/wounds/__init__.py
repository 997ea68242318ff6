"""From an attack to its wounds: what shooting and melee have in common."""
