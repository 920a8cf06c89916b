from nextclip.cli.main import main

main()
