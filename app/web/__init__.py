"""HTTP and WebSocket: routes by noun, credentials, errors and pages."""
