"""The fixed-step scheduler, its tasks and motion between steps."""
