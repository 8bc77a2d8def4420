"""Self-contained HTML pages, from the Jinja templates kept here."""
