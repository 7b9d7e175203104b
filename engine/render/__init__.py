"""Pure functions from records to SVG, HTML, Plotly, brat and CSV."""
