#!/usr/bin/env bash
# Runs a study from a wheel, from `pip install git+file://` and from a checkout, as a user without
# root, in folders with spaces, quotes and accents, starting from an empty cache.
# tests/system/install.sh [wheel] [git] [checkout]   (by default all; it installs the last commit)
# Root becomes `nobody`, who must be able to run PYTHON (by default /usr/bin/python3).
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
python=${PYTHON:-/usr/bin/python3}
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
home="$scratch/Zoë's \"home\" folder"
mkdir "$home"
git clone -q "$checkout" "$home/checkout"

user=(env -u PYTHONPATH -u ASSAY_CACHE -u XDG_CACHE_HOME "HOME=$home" PATH=/usr/bin:/bin)
if [ "$(id -u)" = 0 ]; then
    chown -R nobody "$scratch"
    user=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups "${user[@]}")
fi
cd "$home"

# pip cannot start a script whose interpreter has a double quote in its path.
venv="$scratch/Zoë's venv"
pip=("$venv/bin/python" -m pip --quiet)
[ $# -gt 0 ] || set -- wheel git checkout
for way in "$@"; do
    assay=$venv/bin/assay
    [ "$way" = checkout ] || [ -d "$venv" ] || "${user[@]}" "$python" -m venv "$venv"
    case $way in
    wheel)
        "${user[@]}" "${pip[@]}" wheel --no-deps --wheel-dir dist ./checkout
        "${user[@]}" "${pip[@]}" install dist/*.whl
        ;;
    git)
        "${user[@]}" "${pip[@]}" uninstall --yes fhe-assay
        "${user[@]}" git clone -q --bare checkout "$scratch/source.git"
        "${user[@]}" "${pip[@]}" install "git+file://$scratch/source.git"
        ;;
    checkout) assay=$home/checkout/assay ;;
    *) echo "unknown way '$way'" >&2 && exit 2 ;;
    esac

    "${user[@]}" mkdir "$way run"
    cp checkout/tests/system/study.yaml "$way run"
    touch "$scratch/installed"
    if ! (cd "$way run" && "${user[@]}" "$assay" run --config study.yaml --strict); then
        find "$way run/results" -name '*.log' -size +0 -exec tail -n 20 {} + >&2
        exit 1
    fi
    "$python" checkout/tests/system/check_run.py "$way run"
    # Both answer from the shipped reference run.
    "${user[@]}" "$assay" claims bridging | grep reproduced >/dev/null
    "${user[@]}" "$assay" advise upload --values 1000 --bandwidth 1MB/s | grep '^Use ' >/dev/null
    if [ -d "$venv" ] && find "$venv" -newer "$scratch/installed" | grep . >&2; then exit 1; fi
    echo "$way: the study ran, and site-packages is unchanged."
done
