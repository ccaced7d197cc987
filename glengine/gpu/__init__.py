"""Contexts, the host-state guard, programs and textures."""
