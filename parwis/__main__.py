from parwis.ui.cli import main

main()
