"""The nouns: profiles, units, the battlefield, the battle, orders, decisions and events."""
