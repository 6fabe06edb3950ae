"""Arguments and exit codes. Each command is a module whose `run` returns an Answer."""
