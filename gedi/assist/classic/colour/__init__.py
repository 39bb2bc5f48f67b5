"""The steps of finding text in colour: blobs, chains of them, and their pixels."""
