"""Rough figures from single models, which the computer and the fair prices share."""
