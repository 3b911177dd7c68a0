"""What carries requests between the stage and the engine."""
