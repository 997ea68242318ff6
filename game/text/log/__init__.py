"""The wording of each kind of event. `game.text.events` chooses among these."""
