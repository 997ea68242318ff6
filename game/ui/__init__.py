"""Everything that needs pygame: the window, its screens, the table view, the art and the sounds."""
