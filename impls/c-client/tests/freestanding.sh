#!/bin/sh
# freestanding.sh NM OBJECT...: fails if the objects need more than memcpy and memset, or keep
# state of their own.
set -eu
symbols=$("$@" --portability)
echo "$symbols" | grep -q '^bd_encrypt T'
if echo "$symbols" | grep -E '^\S+ [UBbC]' | grep -Ev '^(bd_\S+|memcpy|memset|_GLOBAL_OFFSET_TABLE_) U'
then
    echo "the library must not need these symbols" >&2
    exit 1
fi
