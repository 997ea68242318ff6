"""A mission's or a scenario's goals, triggers, arrivals and result, in words."""
