"""Maps, armies and settings: bytes in, model out."""
