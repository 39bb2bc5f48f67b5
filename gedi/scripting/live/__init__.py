"""What the editor has done in another process, so that no script can hold up its window."""
