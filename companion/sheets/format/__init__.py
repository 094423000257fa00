"""From a sheet's text to a `Sheet`, or to a fault that names its key."""
