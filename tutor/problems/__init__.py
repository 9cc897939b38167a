"""Problems, and the readers that make them from files, typed numbers and Python objects."""
