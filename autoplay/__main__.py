from autoplay.cli import main

main()
