"""Pictures of the table and the models. None of it needs a display."""
