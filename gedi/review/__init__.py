"""What is wrong with labels, and how many there are of each kind."""
