"""Fresh exercises whose numbers suit hand work."""
