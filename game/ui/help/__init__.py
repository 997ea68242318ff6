"""The rulebook in the window, and the tooltips that come from its glossary."""
