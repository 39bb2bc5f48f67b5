"""Pages like this one: ranking by layout, layout classes, and carrying a form's zones."""
