"""The game itself: pure, data-driven, and free of input and output."""
