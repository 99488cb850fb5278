from nsqa.cli import main

main()
