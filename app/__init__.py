"""An online service for Jaipur. The public surface is listed in docs/api.md."""
