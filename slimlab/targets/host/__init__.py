"""The target `host`: files for a desktop or a server like the one that slimlab runs on."""
