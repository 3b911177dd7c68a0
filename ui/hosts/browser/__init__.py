"""The engine in a browser's own Python, behind the live site."""
