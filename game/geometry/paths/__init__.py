"""The cost of crossing the table, and the cheapest ways across it."""
