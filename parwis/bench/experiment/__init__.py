"""An experiment's config: its schema, composing it, its cells and its tables."""
