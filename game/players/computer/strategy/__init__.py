"""The computer's plans for a whole turn or battle."""
