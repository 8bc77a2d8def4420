"""Rules files, their template, and rules put into words."""
