"""Tiled maps. pytiled-parser would inflate without limit, and does not guard its XML."""
