"""Colours, geometry, events, errors and change-tracked columns."""
