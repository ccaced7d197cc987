"""Draws every picture the demos use, so the art is original and can be rebuilt."""
