"""Fonts, shaping, layout and the pictures of glyphs."""
