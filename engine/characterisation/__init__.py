"""A compound's data as records: its spectra, masses, analyses and physical constants."""
