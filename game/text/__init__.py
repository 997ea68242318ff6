"""The one place that turns events, decisions and refusals into sentences."""
