"""Results files, tables and the gate."""
