# shellcheck shell=bash
# Sourced by the scripts that make archives, after deps.sh. They lay out their folders in $stage.
: "${root:?}"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

release_name() { node -p '"workspace-inspector-" + require(process.argv[1]).version' "$root/plugin-manifest/package.json"; }

# pack FILE FOLDER. Not `pnpm pack`, which would take the program's executable bit away.
pack() {
  chmod -R a+rX,go-w "$stage/$2"
  # Whoever unpacks it as root would otherwise give it to the account that has the packer's number.
  tar -C "$stage" --owner=0 --group=0 --numeric-owner -czf "$1" "$2"
}
