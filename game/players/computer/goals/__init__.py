"""What scores and wins in a scenario, read from its data and put into one currency: victory points."""
