"""The client, which follows a battle on a server and sends one player's orders to it."""
