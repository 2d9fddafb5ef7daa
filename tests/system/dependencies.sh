#!/usr/bin/env bash
# Checks, with uv, that the locked requirements have wheels wherever the manual says so, and runs
# tests on the lowest versions that pyproject.toml allows.
# tests/system/dependencies.sh [PYTEST ARGUMENT...]   (by default the tests that build no backend)
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
uv venv --quiet --python 3.11 "$scratch"
# connection-pool has no wheel, and is plain Python.
install=(uv pip install --quiet --python "$scratch" --only-binary :all: --no-binary connection-pool)

versions=$("$scratch/bin/python" -c 'import runpy; print(*runpy.run_path("assay")["SUITABLE"])')
for version in $versions; do
    for platform in {x86_64,aarch64}-{manylinux_2_28,apple-darwin}; do
        MACOSX_DEPLOYMENT_TARGET=14.0 "${install[@]}" --dry-run --no-deps -r requirements/run.txt \
            --python-version "$version" --python-platform "$platform"
    done
    "${install[@]}" --dry-run --no-deps -r requirements/test.txt \
        --python-version "$version" --python-platform x86_64-manylinux_2_28
    echo "Python $version needs no compiler."
done

"${install[@]}" --resolution lowest-direct -r pyproject.toml
"${install[@]}" --group dev
export PYTHONPATH=$PWD/src
# The tests install no toolchain, so they would pass with any py-rattler.
ASSAY_CACHE=$scratch/cache "$scratch/bin/python" -c \
    'from fhe_assay.provision import toolchain; toolchain.ensure(["make"])'
# The tracked figures have the same bytes only under the locked versions.
[ $# -gt 0 ] || set -- -m "not native" --ignore tests/reference
"$scratch/bin/python" -m pytest "$@"
