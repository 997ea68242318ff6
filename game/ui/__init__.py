"""The window: the loop, its screens, the table view and the animation queue."""
