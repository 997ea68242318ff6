"""The odds of an order, as rows of a card."""
