"""Command line: arguments in, rendering out."""
