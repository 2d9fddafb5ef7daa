# Snakemake finds this profile beside the Snakefile.
scheduler: greedy
# With thousands of cases, choosing among them all would cost more than running one.
scheduler-subsample: 20
keep-going: true
# Every file is written whole or not at all.
ignore-incomplete: true
# Without this, a cluster job that dies takes its case's earlier record with it.
keep-incomplete: true
# The plan says what is measured again; only drawing follows file times.
rerun-triggers: mtime
max-checksum-file-size: 0
# The harness locks the work folder itself, in a way that a crash cannot leave behind.
nolock: true
