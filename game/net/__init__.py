"""Playing apart: a server holds the battle and rolls the dice, and clients send orders and are sent events."""
