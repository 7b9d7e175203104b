"""What the wording says, found once and kept as spans. Later stages ask it, and do not search the text again."""
