"""Playing one level: the plan, the controls, the pace, and the loop that sends the moves."""
