"""Any rule set in plain words, written from its settings, and the printed sheet."""
