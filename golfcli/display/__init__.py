"""The terminal: style, drawing, narration and speech."""
