"""A computer player's temper. It stands alone so that reading the settings loads no geometry."""

from enum import StrEnum


class Temper(StrEnum):
    """How readily a computer player risks its units."""

    BOLD = "bold"
    STEADY = "steady"
    WARY = "wary"
