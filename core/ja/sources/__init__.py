"""Step 2: where wordings come from. A source is a module with `propose`."""
