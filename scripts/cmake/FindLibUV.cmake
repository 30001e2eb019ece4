# Neither conda-forge nor Debian ships a CMake package for libuv. Defines LibUV::LibUV.
find_path(LibUV_INCLUDE_DIR uv.h)
find_library(LibUV_LIBRARY uv)

if(LibUV_INCLUDE_DIR)
  file(STRINGS ${LibUV_INCLUDE_DIR}/uv/version.h defines REGEX "define UV_VERSION_(MAJOR|MINOR|PATCH) ")
  string(REGEX MATCHALL "[0-9]+" numbers "${defines}")
  list(JOIN numbers . LibUV_VERSION)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibUV REQUIRED_VARS LibUV_LIBRARY LibUV_INCLUDE_DIR VERSION_VAR LibUV_VERSION)

if(LibUV_FOUND AND NOT TARGET LibUV::LibUV)
  add_library(LibUV::LibUV UNKNOWN IMPORTED)
  set_target_properties(LibUV::LibUV PROPERTIES
    IMPORTED_LOCATION ${LibUV_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${LibUV_INCLUDE_DIR})
endif()
