# Neither conda-forge nor Debian ships a CMake package for xxHash.
include(PlainLibrary)
find_plain_library(HEADER xxhash.h NAMES libxxhash.a xxhash
  VERSION_IN xxhash.h ON_LINES "define XXH_VERSION_(MAJOR|MINOR|RELEASE) ")
