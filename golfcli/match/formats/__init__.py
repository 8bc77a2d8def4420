"""A report as text, Markdown, JUnit XML and a web page."""
