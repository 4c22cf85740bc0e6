"""The operations behind the commands, as `import slimlab` offers them. A module each keeps imports light."""
