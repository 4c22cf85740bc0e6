from slimlab.cli.main import main

main(prog_name="slimlab")
