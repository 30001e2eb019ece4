# shellcheck shell=bash
# Sourced by the scripts that run the program. It never sees the user's home folder or environment.

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT

# isolated [NAME=VALUE]... COMMAND...
isolated() { env -i "PATH=$PATH" "HOME=$home" "TMPDIR=${TMPDIR:-/tmp}" LANG=C.UTF-8 "$@"; }
