"""The parts of the shooting tool: what a shot looks like, and the steps that take more than one click."""
