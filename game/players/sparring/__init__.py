"""Simple opponents with one idea each, for testing bots and the computer's levels."""
