#!/usr/bin/env bash
# Builds the image with buildah, and runs a study in it: offline, not as root, on a mounted folder.
# As root: tests/system/container.sh [BACKEND...]   (besides c-client, which it runs; or `all`)
# Needs buildah and mmdebstrap, and neither a container engine nor an image registry.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
backends="c-client $*"
[ "$*" != all ] || backends=all
scratch=$(mktemp -d)
buildah=(buildah --root "$scratch/images" --runroot "$scratch/run")

clear_up() {
    "${buildah[@]}" rm --all >/dev/null
    if mountpoint -q "$scratch/images/overlay"; then umount "$scratch/images/overlay"; fi
    rm -rf --one-file-system "$scratch"
}
trap clear_up EXIT

# BASE_TAR names a root file system made earlier.
base_tar=${BASE_TAR:-$scratch/base.tar}
[ -f "$base_tar" ] || mmdebstrap --quiet --variant=apt bookworm "$base_tar"
base=$("${buildah[@]}" from scratch)
"${buildah[@]}" add --quiet "$base" "$base_tar" /
"${buildah[@]}" commit --quiet "$base" localhost/base >/dev/null

options=(--build-arg BASE=localhost/base --build-arg "BACKENDS=$backends")
if [ -n "${SSL_CERT_FILE:-}" ]; then
    options+=(--volume "$SSL_CERT_FILE:/run/ca.crt:ro" --build-arg SSL_CERT_FILE=/run/ca.crt)
fi
if [ -n "${ASSAY_MIRROR:-}" ]; then
    options+=(--volume "$ASSAY_MIRROR:/run/mirror:ro" --build-arg ASSAY_MIRROR=/run/mirror)
fi
"${buildah[@]}" build --isolation chroot --pull-never "${options[@]}" \
    --file "$checkout/containers/Dockerfile" --tag localhost/fhe-assay "$checkout"
"${buildah[@]}" images

work=$scratch/work
install -d -m 777 "$work"
cp "$checkout"/tests/system/{study,every-backend}.yaml "$work"
container=$("${buildah[@]}" from --pull-never localhost/fhe-assay)
inside() {
    unshare --net "${buildah[@]}" run --isolation chroot --volume "$work:/work" "$@"
}
inside "$container" -- assay doctor --offline
inside "$container" -- assay run --config study.yaml --strict
# As `docker run --user` does: a user whom the image does not know.
inside --user 4321:4321 "$container" -- env ASSAY_CACHE=/work/other/cache \
    XDG_CACHE_HOME=/work/other assay run --config study.yaml --strict --workdir other
if [ "$backends" = all ]; then
    inside "$container" -- assay run --config every-backend.yaml --strict --rounds 1 --name every
fi

python3 "$checkout/tests/system/check_run.py" "$work" "$work/other"
[ "$(stat -c %u "$work/results/quick/summary.csv")" = 1000 ]
[ ! -e "$work/.assay-cache/builds" ]
echo "The image ran a study offline, as two users without root, and built nothing."
