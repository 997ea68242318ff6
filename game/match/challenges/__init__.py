"""One-turn challenges: giving orders with no dice, and judging them by their chance."""
