"""One module for each runtime, which loads a file and runs it. Each imports its library at once."""
