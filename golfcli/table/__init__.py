"""The conversation with people: their input, the table, the story of a game, and pages."""
