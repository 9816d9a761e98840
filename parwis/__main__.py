from parwis.cli import main

main()
