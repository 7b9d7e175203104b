"""Labels, abbreviations and phrases that stand for a compound named elsewhere in the text."""
