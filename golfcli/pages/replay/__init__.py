"""The replay page: one HTML file that shows a game in a browser."""
