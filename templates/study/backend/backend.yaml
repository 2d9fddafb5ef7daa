name: "my-study-tenseal"
library: {name: TenSEAL, version: 0.3.18}
# Installed once, into the cache. pip is fetched too, since not every Python has it.
dependencies:
  - name: tenseal
    archive:
      sha256: 5a08f47025d7d2502ca1434017098ba9ad26ab253cbfde8065aa4accc0d22afb
      sources: [{pypi: pip, filename: pip-26.3.1-py3-none-any.whl}]
    build:
      - ["{python}", "{archive}/pip", install, --no-deps, --only-binary, ":all:",
         --target, "{prefix}", tenseal==0.3.18]
env: {PYTHONPATH: "{dependency.tenseal}:{kit}/python"}
run: ["{python}", "{source}/main.py"]
# It offers all of the workload's variants. To offer fewer: {variants: [eager]}
workloads:
  "my-workload": {}
