"""The script panel. All but `scripter` is imported when it is first needed."""
