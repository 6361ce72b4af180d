"""Work too heavy for the event loop, done in processes of their own."""
