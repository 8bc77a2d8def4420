"""Playing at the keyboard: a session, daily games, challenges and history."""
