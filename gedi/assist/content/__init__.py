"""What is on a page: signatures, logos, stamps, tables, handwriting, script and kinds of zones."""
