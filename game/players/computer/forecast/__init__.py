"""A small network that forecasts who will hold each objective."""
