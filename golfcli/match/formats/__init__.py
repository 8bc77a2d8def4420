"""Writes a report as text, Markdown or JUnit XML."""
