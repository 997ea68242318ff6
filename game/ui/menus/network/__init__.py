"""Playing a friend at another computer: hosting, joining, the lobby, and the battle on a server."""
