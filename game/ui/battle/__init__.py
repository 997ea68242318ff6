"""The battle screen, and the screens round it: the briefing, the result and the replay."""
