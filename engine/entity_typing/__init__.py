"""The ontology, its structure rules and the multimodal typing model."""
