"""A folder for each thing that is measured."""
