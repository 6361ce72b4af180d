"""Measurements of the service. `python -m benchmarks --help` lists those of the server."""
