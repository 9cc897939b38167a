"""The wording of the lessons, the layout of each format, and the notations."""
