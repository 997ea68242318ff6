"""Units that start off the table, and the ways in which they come to the battle."""
