# shellcheck shell=bash
# Sourced after deps.sh. Puts the libraries for Windows into .deps/PRESET, on Debian: compiled with MinGW from
# Debian's sources, but for those that are only headers, and simdjson.
: "${root:?}" "${deps:?}"

mingw=x86_64-w64-mingw32

# need_debian_packages PROGRAM PACKAGE...
need_debian_packages() {
  command -v "$1" >/dev/null && return
  shift
  can_install_debian_packages || die "install Debian's $*, then run this again"
  install_debian_packages --no-install-recommends "$@"
}

# An apt of our own, which needs no root and leaves the system's lists alone.
source_apt() {
  local program=$1 home=$deps/debian
  shift
  "$program" -qq -o "Dir::Etc::SourceList=$home/sources.list" -o Dir::Etc::SourceParts=- \
    -o "Dir::State::Lists=$home/lists" -o "Dir::Cache=$home" -o "APT::Sandbox::User=$(id -un)" "$@"
}

# Most of Debian 12's own versions are too old, so its successors are listed too, by the mirror that the system uses.
list_debian_sources() {
  local mirror suite
  [ "$(id -u)" != 0 ] || apt-get update -qq
  mirror=$(apt-get indextargets --format "\$(REPO_URI)" 'Label: Debian' | sed -n 1p)
  [ -n "$mirror" ] || die "apt knows no Debian mirror: run apt-get update, then run this again"
  mkdir -p "$deps/debian/lists/partial"
  for suite in bookworm trixie forky; do
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
  done >"$deps/debian/sources.list"
  source_apt apt-get update
}

# unpack_source PACKAGE VERSION: into .deps/debian/PACKAGE. VERSION is its makers', in Debian's oldest revision.
unpack_source() {
  local folder=$deps/debian/$1 revision
  revision=$(source_apt apt-cache showsrc --only-source "$1" | awk -v wanted="$2" \
    '$1 == "Version:" && index($2, wanted) == 1 { print $2 }' | sort -V | sed -n 1p)
  [ -n "$revision" ] || die "Debian no longer has $1 $2: pin another version in scripts/lib/windows.sh"
  rm -rf "$folder"
  mkdir -p "$folder/archives"
  (cd "$folder/archives" && source_apt apt-get source --download-only --only-source "$1=$revision")
  local archive=("$folder"/archives/*.orig.tar.?z) top
  top=$(tar -tf "${archive[0]}" | cut -d/ -f1 | sort -u | wc -l)
  tar -xf "${archive[0]}" -C "$folder" --strip-components=$((top == 1))
}

# cross_build FOLDER OPTION...
cross_build() {
  local build=$prefix/build source=$deps/debian/$1
  shift
  cmake -S "$source" -B "$build" -G Ninja --log-level=ERROR -Wno-author -Wno-deprecated -Wno-unused-cli \
    --toolchain "$root/scripts/windows/toolchain.cmake" --install-prefix "$prefix" "-DCMAKE_PREFIX_PATH=$prefix" \
    -DCMAKE_BUILD_TYPE=Release "-DCMAKE_C_FLAGS_RELEASE=$flags" "-DCMAKE_CXX_FLAGS_RELEASE=$flags" \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@" >/dev/null
  cmake --build "$build" -- --quiet
  cmake --install "$build" >/dev/null
  rm -rf "$build"
}

# library PACKAGE VERSION COMMAND...: unpacks it and runs COMMAND, unless that has been done.
library() { once "$preset/$1" "$flags $*" unpack_and_run "$@"; }

unpack_and_run() {
  say "Building $1 $2 for Windows"
  [ -n "${has_listed_sources:-}" ] || list_debian_sources
  has_listed_sources=yes
  rm -rf "${prefix:?}/build"
  unpack_source "$1" "$2"
  "${@:3}"
}

# compile_c_file NAME FILE FLAG...: a library of one source file and its header.
compile_c_file() {
  local name=$1 file=$deps/debian/$2
  shift 2
  # shellcheck disable=SC2086
  "$mingw-gcc-posix" $flags "$@" -c "$file" -o "$prefix/$name.o"
  "$mingw-ar" rcs "$prefix/lib/lib$name.a" "$prefix/$name.o"
  rm "$prefix/$name.o"
  cp "${file%.c}.h" "$prefix/include/"
}

# SQLiteCpp's source has SQLite's in it.
build_sqlite() {
  compile_c_file sqlite3 sqlitecpp/sqlite3/sqlite3.c -DSQLITE_ENABLE_FTS5 -DSQLITE_ENABLE_COLUMN_METADATA
  cross_build sqlitecpp -DSQLITECPP_{INTERNAL_SQLITE,RUN_CPPLINT,RUN_CPPCHECK,USE_STACK_PROTECTION}=OFF
}

# Debian's source leaves out the generated tables, and their scripts would fetch Unicode's data from the web.
build_re2() {
  need_debian_packages python3 python3
  [ -f /usr/share/unicode/Scripts.txt ] || need_debian_packages unicode-data unicode-data
  (
    cd "$deps/debian/re2/re2" || exit
    sed -i "s|^_UNICODE_DIR = .*|_UNICODE_DIR = '/usr/share/unicode'|" unicode.py
    perl make_perl_groups.pl >perl_groups.cc
    for table in casefold groups; do python3 "make_unicode_$table.py" >"unicode_$table.cc"; done
  )
  cross_build re2 -DRE2_BUILD_TESTING=OFF
}

# The date library reads the zones' sources. It insists on a table of Windows' names too, which we never ask for.
copy_time_zones() {
  mkdir -p "$prefix/share/tzdata"
  cp "$deps/debian/tzdata/version" "$prefix/share/tzdata/"
  # A link, such as UTC, becomes a zone of its own, as it is on other systems. The file's name is one that is read.
  awk '{ sub(/#.*/, "") } !NF { next }
    $1 == "Link" { target[$3] = $2; next }
    $1 == "Zone" { zone = $2; eras[zone] = substr($0, index($0, zone) + length(zone)) }
    /^[ \t]/ { eras[zone] = eras[zone] "\n" $0 }
    { print }
    END { for (link in target) print "Zone " link eras[target[link]] }' \
    "$deps"/debian/tzdata/{africa,antarctica,asia,australasia,backward,etcetera,europe,{north,south}america} \
    >"$prefix/share/tzdata/etcetera"
  printf '<mapTimezones >\n</mapTimezones>\n' >"$prefix/share/tzdata/windowsZones.xml"
}

# Those of the usual build serve, since they are the same on every system.
copy_header_libraries() {
  local from=$deps/libraries packages=$prefix/lib/cmake
  cp -R "$from"/include/{CLI,doctest,httplib.h,nlohmann,toml++} "$prefix/include/"
  cp -R "$from"/lib/cmake/{doctest,httplib,tomlplusplus} "$from"/share/cmake/{CLI11,nlohmann_json} "$packages/"
  # Its own package would ask for OpenSSL.
  echo "set(HTTPLIB_INCLUDE_DIR \"$prefix/include\")" >"$packages/httplib/httplibConfig.cmake"
}

adopt_simdjson() {
  local from=$deps/windows-simdjson/Library
  cp "$from/include/simdjson.h" "$prefix/include/simdjson-proper.h"
  cp "$root/scripts/windows/simdjson.h" "$prefix/include/"
  cp -R "$from/lib/cmake/simdjson" "$prefix/lib/cmake/"
  cp "$from"/bin/{simdjson,msvcp140,vcruntime140,vcruntime140_1}.dll "$prefix/bin/"
  "$mingw-dlltool" --input-def "$root/scripts/windows/simdjson.def" --output-lib "$prefix/lib/simdjson.lib"
}

# need_windows_libraries PRESET
need_windows_libraries() {
  local preset=$1 prefix=$deps/$1 flags='-O2 -DNDEBUG -w'
  [ "$preset" != windows-debug ] || flags='-O0 -w'
  need_debian_packages "$mingw-g++-posix" g++-mingw-w64-x86-64-posix xz-utils
  need_debian_packages ld.lld lld
  need_debian_packages llvm-ar llvm
  mkdir -p "$prefix"/{bin,include,lib/cmake}

  once "$preset/headers" "$(cat "$deps/libraries.done")" copy_header_libraries
  CONDA_OVERRIDE_WIN=10 environment windows-simdjson --platform win-64 simdjson=4.2.4=h49e36cd_0
  once "$preset/simdjson" "$(cat "$deps/windows-simdjson.done" "$root"/scripts/windows/simdjson.* | cksum)" adopt_simdjson

  library fmtlib 10.1.1 cross_build fmtlib -DFMT_{DOC,TEST}=OFF
  library libuv1 1.50.0 cross_build libuv1 -DLIBUV_BUILD_SHARED=OFF
  library utf8proc 2.11.3 cross_build utf8proc
  library xxhash 0.8.3 compile_c_file xxhash xxhash/xxhash.c
  library sqlitecpp 3.3.3 build_sqlite
  library cmark-gfm 0.29.0.gfm.13 cross_build cmark-gfm -DCMARK_{SHARED,TESTS}=OFF
  library howardhinnant-date 3.0.3 cross_build howardhinnant-date -D{BUILD_TZ_LIB,MANUAL_TZ_DB}=ON
  library tzdata 20 copy_time_zones
  library libzstd 1.5.7 cross_build libzstd/build/cmake \
    -DZSTD_{BUILD_SHARED,BUILD_PROGRAMS,BUILD_DICTBUILDER,LEGACY_SUPPORT}=OFF -DZSTD_MULTITHREAD_SUPPORT=ON
  library libarchive 3.7.4 cross_build libarchive \
    -DENABLE_{ACL,BZip2,CAT,CNG,CPIO,EXPAT,ICONV,LIBB2,LIBXML2,LZ4,LZMA,OPENSSL,PCRE2POSIX,PCREPOSIX}=OFF \
    -DENABLE_{TAR,TEST,UNZIP,WERROR,XATTR,ZLIB}=OFF
  library re2 20220601 build_re2
  library rapidcheck 0~1048 cross_build rapidcheck
}
