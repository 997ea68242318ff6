"""The spectacle on the table: shots, charges, routs and explosions, and the dust and sparks that they share."""
