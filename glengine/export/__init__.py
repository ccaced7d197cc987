"""Pictures out of the engine."""
