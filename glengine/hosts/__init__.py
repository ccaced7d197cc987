"""Places where a stage runs."""
