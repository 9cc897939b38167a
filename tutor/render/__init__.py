"""From exact steps to printed numbers, to a format-free document, to each format."""
