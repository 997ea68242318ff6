"""The commands. Each has a module with `configure`, which adds its options, and `run`, which returns its status."""
