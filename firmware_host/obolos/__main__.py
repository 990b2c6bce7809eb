from obolos.cli import main

main()
