"""Games in which several people play the same cards: the daily game and challenges."""
