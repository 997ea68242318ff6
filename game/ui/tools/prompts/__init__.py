"""Questions that are answered on a card."""
