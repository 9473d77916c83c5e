"""What users can ask of a train, and who may ask it."""
