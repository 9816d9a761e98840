"""Live studies: the learners' steps, driven by a person's or a model's answers."""
