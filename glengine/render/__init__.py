"""The Renderer and its passes."""
