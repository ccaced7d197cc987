"""The demos. They use the public API alone."""
