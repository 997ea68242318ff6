"""Fair prices: what a profile or an option should cost, worked out from the rules."""
