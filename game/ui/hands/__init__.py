"""What the pointer does on the table: one hand for each kind of decision."""
