"""PDF files: glyphs to runs, runs to lines, and lines to running text."""
