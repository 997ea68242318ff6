"""Self-play that measures and tunes the computer players."""
