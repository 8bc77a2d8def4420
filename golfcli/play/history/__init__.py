"""Saved games and scorecards: their list, the record, and the index that makes both quick."""
