"""What runs a rule: for real, as a forecast, or just far enough to know that it is legal."""
