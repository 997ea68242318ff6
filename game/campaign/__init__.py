"""Campaigns: a chain of battles fought with one roster, in which what happens lasts. It needs no window."""
