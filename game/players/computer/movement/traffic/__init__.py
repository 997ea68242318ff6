"""Getting an army through bridges and gates."""
