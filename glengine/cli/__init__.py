"""The glengine command."""
