"""A match's report as a page."""
