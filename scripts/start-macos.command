#!/bin/sh
# Double-click this to start Grapple Bridge.

[ $# -gt 0 ] || set -- --open

# Apple's own python3 is too old, or only an offer to install Xcode's tools, so it comes last.
for python in python3.15 python3.14 python3.13 python3.12 python3.11 python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
        exec "$python" "$(dirname "$0")/start.py" "$@"
    fi
done
echo "Install Python 3.11 or newer from https://www.python.org/downloads/ and then double-click this file again." >&2
exit 1
