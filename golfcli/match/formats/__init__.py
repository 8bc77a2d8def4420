"""A report as text, Markdown and JUnit XML."""
