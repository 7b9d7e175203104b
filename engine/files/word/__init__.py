"""Word files, with their ChemDraw objects."""
