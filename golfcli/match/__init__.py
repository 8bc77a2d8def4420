"""Bot matches: who plays which deal, running them, and what the results show."""
