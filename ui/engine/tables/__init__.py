"""The services behind uploads, paste and the table editor."""
