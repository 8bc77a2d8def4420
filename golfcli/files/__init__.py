"""Reading and writing text, JSON and YAML, with errors that say where."""
