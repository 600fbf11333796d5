"""What every part needs to run: limits, errors, files, processes and progress."""
