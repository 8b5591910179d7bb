from unnerved.cli import main

main()
