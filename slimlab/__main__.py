from slimlab.cli.launch import launch

launch()
