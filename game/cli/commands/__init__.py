"""One module for each command, with `configure`, which adds its options, and `run`, which returns its status."""
