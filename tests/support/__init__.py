"""Real servers, databases and clients for the tests to use."""
