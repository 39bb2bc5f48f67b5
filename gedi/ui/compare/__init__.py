"""The compare view. All but `comparer` is imported only when it is opened."""
