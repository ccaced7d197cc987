"""Crowds of sprites."""

SMALL_BATCH = 20
