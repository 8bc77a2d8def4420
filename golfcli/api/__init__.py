"""The public names that join several packages together, and check what a program gives them."""
