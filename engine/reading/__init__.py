"""Files to text, and text to clean text with a map back to the user's offsets."""
