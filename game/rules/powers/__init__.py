"""Orders, spells and war cries."""
