# find_plain_library(HEADER FILE NAMES NAME... VERSION_IN FILE ON_LINES REGEX): the body of a find module for a library
# that has no CMake package. Its version is the first three numbers on those lines. Defines the target PACKAGE::PACKAGE.
include(FindPackageHandleStandardArgs)

macro(find_plain_library)
  cmake_parse_arguments(plain "" "HEADER;VERSION_IN;ON_LINES" NAMES ${ARGN})
  set(package ${CMAKE_FIND_PACKAGE_NAME})
  find_path(${package}_INCLUDE_DIR ${plain_HEADER})
  find_library(${package}_LIBRARY NAMES ${plain_NAMES})

  if(${package}_INCLUDE_DIR)
    file(STRINGS ${${package}_INCLUDE_DIR}/${plain_VERSION_IN} lines REGEX ${plain_ON_LINES})
    string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
    list(SUBLIST numbers 0 3 numbers)
    list(JOIN numbers . ${package}_VERSION)
  endif()

  find_package_handle_standard_args(${package}
    REQUIRED_VARS ${package}_LIBRARY ${package}_INCLUDE_DIR VERSION_VAR ${package}_VERSION)
  if(${package}_FOUND AND NOT TARGET ${package}::${package})
    add_library(${package}::${package} UNKNOWN IMPORTED)
    set_target_properties(${package}::${package} PROPERTIES
      IMPORTED_LOCATION ${${package}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${${package}_INCLUDE_DIR})
  endif()
endmacro()
