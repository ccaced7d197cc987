"""Grids, paths over them, and tile maps."""
