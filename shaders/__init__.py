"""The engine's GLSL."""
