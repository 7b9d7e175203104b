"""Runs over many documents: where results go, how a run resumes, and Ray."""
