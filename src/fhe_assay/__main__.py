from fhe_assay.cli import main

main()
