"""The one network that reads a procedure for chemicals, mentions and relations."""
