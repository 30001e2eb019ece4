# Neither conda-forge nor Debian ships a CMake package for libuv.
include(PlainLibrary)
find_plain_library(HEADER uv.h NAMES uv VERSION_IN uv/version.h ON_LINES "define UV_VERSION_(MAJOR|MINOR|PATCH) ")
