"""Leadership tests, falling back and rallying."""
