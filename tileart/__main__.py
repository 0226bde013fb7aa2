from tileart.cli import main

main()
