"""Benchmarks of glengine against its peers. Run `python -m bench` from the repository root."""
