from fair.cli import main

main(prog_name="fairgap")
