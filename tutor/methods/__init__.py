"""One module a topic, each in the order of the textbook page."""
