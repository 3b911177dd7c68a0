"""What a lab is written with: controls, scene, charts, texts and numbers."""
