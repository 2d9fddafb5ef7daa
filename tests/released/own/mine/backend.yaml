format: 1
name: "mine"
library: {name: no library, version: "0"}
# Remove this line once it encrypts: until then its numbers are marked, and never ranked.
encrypts: false
run: ["{python}", "{source}/main.py"]
workloads:
  # Variants of your own may be listed too.
  encrypt: {variants: [vanilla]}
