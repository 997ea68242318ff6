"""Saved battles: the file format, its checks and migrations, and the folder of saves."""
