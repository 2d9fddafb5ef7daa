"""One module for each subcommand, with a function `register(app)`; imports must be light."""
