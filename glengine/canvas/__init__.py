"""The Canvas, and the recording of what is drawn on it."""
