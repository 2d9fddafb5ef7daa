# Snakemake finds this profile beside the Snakefile.
scheduler: greedy
rerun-incomplete: true
# The planner decides what is measured again; only drawing follows file times.
rerun-triggers: mtime
# The harness locks the work folder itself, in a way that a crash cannot leave behind.
nolock: true
keep-going: true
# Without this, each `run:` rule would start a second Snakemake.
force-use-threads: true
