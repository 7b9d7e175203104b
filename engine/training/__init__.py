"""Labels and training loops. The app never imports this."""
