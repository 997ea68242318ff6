"""Driving, flying, damage, tank shock and transports."""
