"""Sounds, the voices that play them, and the mixer."""
