"""What all labs share: their types, links, texts and charts, and the ways to show them."""
