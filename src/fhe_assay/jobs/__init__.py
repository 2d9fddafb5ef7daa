"""What the Snakemake rules run: `python -m fhe_assay.jobs STAGE RUN [NAME]`."""
