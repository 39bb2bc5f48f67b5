"""The script panel and all that it does. It is imported when it is first needed."""
