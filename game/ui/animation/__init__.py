"""Events, played one after another on the battle as shown."""
