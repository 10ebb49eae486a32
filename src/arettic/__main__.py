from arettic.cli import main

main()
