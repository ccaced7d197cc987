"""Textures, animations and atlases, all held on the CPU."""
