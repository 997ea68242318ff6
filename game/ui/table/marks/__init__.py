"""Lines and areas that show the rules on the table."""
