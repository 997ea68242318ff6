"""What makes the units on the table legible: their shapes, their labels and their lines of contact."""
