"""What a script sees. It goes through the same edits as the mouse."""
