"""What scores, and who has won."""
