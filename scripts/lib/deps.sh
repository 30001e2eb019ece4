# shellcheck shell=bash
# Sourced by every script. Each need_* function puts pinned tools into .deps/, without root, and does
# nothing when they are there already. Progress goes to stderr, so that stdout stays the program's.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
deps=$root/.deps

say() { printf '==> %s\n' "$*" >&2; }
die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# usage STATUS: prints the comment at the top of the script, and exits.
usage() {
  sed -n '1d; /^#/!q; s/^# \{0,1\}//p' "$0" >&2
  exit "$1"
}

# once NAME FINGERPRINT COMMAND...: runs COMMAND unless it has succeeded with this fingerprint.
# Conda environments hold absolute paths, so moving the checkout counts as a change too.
once() {
  local stamp=$deps/$1.done fingerprint="$root $2"
  shift 2
  [ "$(cat "$stamp" 2>/dev/null)" = "$fingerprint" ] && return
  mkdir -p "$deps"
  "$@" >&2
  printf '%s\n' "$fingerprint" >"$stamp"
}

# units_of PRESET: the files that its build compiles.
units_of() { node -p 'require(process.argv[1]).map((unit) => unit.file).join("\n")' "$root/build/$1/compile_commands.json"; }

can_install_debian_packages() { [ "$(id -u)" = 0 ] && [ -f /etc/debian_version ]; }

install_debian_packages() {
  say "Installing ${*: -1}"
  { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"; } >&2
}

fetch_micromamba() {
  local platform
  case "$(uname -s)-$(uname -m)" in
    Linux-x86_64) platform=linux-64 ;;
    Linux-aarch64) platform=linux-aarch64 ;;
    Darwin-x86_64) platform=osx-64 ;;
    Darwin-arm64) platform=osx-arm64 ;;
    *) die "install micromamba, mamba or conda, then run this again" ;;
  esac
  say "Fetching micromamba"
  curl --fail --silent --show-error --location --output "$deps/micromamba" \
    "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform" ||
    die "could not fetch micromamba: install it, mamba or conda, then run this again"
  chmod +x "$deps/micromamba"
}

create_environment() {
  local name=$1 installer
  shift
  if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
    installer=$deps/micromamba
    [ -x "$installer" ] || fetch_micromamba
  fi
  say "Installing .deps/$name from conda-forge"
  rm -rf "${deps:?}/$name"
  "$installer" create --quiet --yes --prefix "$deps/$name" --override-channels --channel conda-forge "$@"
}

# environment NAME PACKAGE...
environment() { once "$1" "$*" create_environment "$@"; }

need_tools() {
  environment tools cmake=4.4.4 ninja=1.13.2 ccache=4.14 nodejs=24.16.0 pnpm=10.33.0
  export PATH=$root/node_modules/.bin:$deps/tools/bin:$PATH CCACHE_DIR=${CCACHE_DIR:-$deps/ccache}
  once npm "$(cksum <"$root/package-lock.json")" \
    npm ci --prefix "$root" --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error
}

# Apart from the tools because Node needs ICU, and the SQLite build that tolerates ICU also links its 40 MB.
need_libraries() {
  environment libraries cpp-httplib=0.43.2 nlohmann_json=3.12.0 simdjson=4.6.11 zstd=1.5.7 \
    sqlitecpp=3.3.3 'libsqlite=3.54.1=*_100' cli11=2.7.2 fmt=12.2.0 libuv=1.52.1 libutf8proc=2.11.3 \
    cmark-gfm=0.29.0.gfm.8 howardhinnant_date=3.0.4 libarchive=3.8.9 xxhash=0.8.3 tomlplusplus=3.3.0 \
    re2=2023.03.02 doctest=2.5.2 rapidcheck=2023.4.13
  once zones "$(cat "$deps/libraries.done")" spell_out_time_zones
  [ "$(uname -s)" != Linux ] || once sqlite-name "$(cat "$deps/libraries.done")" name_sqlite_plainly
}

# conda-forge's SQLiteCpp names SQLite by its absolute path, so an installed copy would still need .deps/.
name_sqlite_plainly() {
  local folder=$deps/libraries/lib
  environment packer patchelf=0.19.2
  "$deps/packer/bin/patchelf" --replace-needed "$folder/libsqlite3.so" libsqlite3.so.0 "$folder/libSQLiteCpp.so.0"
}

# The date library knows only the clock changes that a zone's file lists. conda-forge's files end in a rule instead.
spell_out_time_zones() {
  local zones=$deps/libraries/share/zoneinfo year_2100=4102444800
  environment zic tzcode=2026e
  PATH=$deps/zic/sbin:$deps/zic/bin zic -R "@$year_2100" -d "$zones" "$zones/tzdata.zi"
}

# On Linux, conda-forge's compiler links against an old glibc, so that the program also runs on old servers. It cannot
# work from a path with spaces.
need_compiler() {
  if [ -z "${CXX:-}" ] && [ "$(uname -s)" = Linux ] && [[ $root != *[[:space:]]* ]]; then
    environment compiler gxx=14.3 binutils "sysroot_linux-$(uname -m | sed s/x86_//)=2.28"
    export CXX=$deps/compiler/bin/g++ PATH=$PATH:$deps/compiler/bin
  fi
  local version
  version=$("${CXX:-c++}" -dumpversion 2>/dev/null) && [ "${version%%.*}" -ge 12 ] ||
    die "install a C++ compiler of version 12 or newer, or move this folder to a path without spaces"
}

# clang-22 holds the compiler's own headers, without which clang-tidy cannot parse.
need_linters() {
  environment linters clang-format=22.1.0 clang-tools=22.1.0 clang-22=22.1.0 biome=2.4.10 shellcheck=0.11.0 \
    actionlint=1.7.12
  export PATH=$deps/linters/bin:$PATH
}

install_dsh() {
  say "Installing DeepSeek Harness into .deps/dsh"
  rm -rf "$deps/dsh"
  mkdir -p "$deps/dsh"
  cp "$root/tests/dsh/package.json" "$deps/dsh/"
  # npm needs over ten minutes for this graph. The hoisted layout lets oracle.mjs import inner packages.
  pnpm --dir "$deps/dsh" install --ignore-workspace --ignore-scripts --no-frozen-lockfile --loglevel=error \
    --config.node-linker=hoisted
}

need_dsh() { once dsh "$(cksum <"$root/tests/dsh/package.json")" install_dsh; }

install_agents() {
  say "Installing Claude Code and Codex into .deps/agents"
  mkdir -p "$deps/agents"
  cp "$root/tests/agents/package.json" "$deps/agents/"
  npm install --prefix "$deps/agents" --ignore-scripts --no-audit --no-fund --loglevel=error
  # What Claude Code's install script would do.
  ln -sf "$deps/agents/node_modules/@anthropic-ai/claude-code-$(node -p 'process.platform + "-" + process.arch')/claude" \
    "$deps/agents/node_modules/.bin/claude"
}

need_agents() { once agents "$(cksum <"$root/tests/agents/package.json")" install_agents; }

# Sets CHROMIUM to a browser for the tests, or leaves it empty for Playwright's own. The headless shell saves a
# third of their time.
need_chromium() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium-headless-shell || true)}
  if [ -z "$CHROMIUM" ] && can_install_debian_packages; then install_debian_packages chromium-headless-shell || true; fi
  CHROMIUM=${CHROMIUM:-$(type -P chromium-headless-shell chromium chromium-browser google-chrome | head -n 1 || true)}
  if [ -z "$CHROMIUM" ]; then
    export PLAYWRIGHT_BROWSERS_PATH=$deps/browsers
    playwright install chromium >&2 || die "install Chromium, or set CHROMIUM to its path"
  fi
  export CHROMIUM
}
