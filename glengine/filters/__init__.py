"""Filters: what each one does, in terms of a few operations that a renderer provides."""
