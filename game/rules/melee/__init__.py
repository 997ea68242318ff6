"""Charges and fights."""
