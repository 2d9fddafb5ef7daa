format: 1
name: example
library: {name: no library, version: "0"}
# Remove this line once it encrypts: until then its numbers are marked, and never ranked.
encrypts: false
run: ["{python}", "{source}/main.py"]
workloads:
  # Remove a workload that you do not write. Variants of your own may be listed too.
  encrypt: {variants: [vanilla]}
  operation: {variants: [add, multiply]}
