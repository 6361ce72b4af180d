"""What the server does unasked. Every process runs every job; the database sees to it that each acts once."""
