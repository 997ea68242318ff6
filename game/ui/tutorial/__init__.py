"""The lessons, played on the battle screen."""
