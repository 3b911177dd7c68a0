"""Questions and tours, which every lab gets."""
