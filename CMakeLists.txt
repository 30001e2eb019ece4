cmake_minimum_required(VERSION 3.25)

# The plugin's package is the one place that holds the version.
file(READ plugin-manifest/package.json plugin_package)
string(JSON version GET "${plugin_package}" version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS plugin-manifest/package.json)
project(workspace-inspector VERSION ${version} LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/scripts/cmake)
include(UnityByFolder)

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers)
# GCC 12 sees overlapping copies in ordinary uses of std::string: its bug 105329.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()

if(WIN32)
  include(Windows)
elseif(APPLE)
  add_compile_options(-fexperimental-library)  # std::jthread
endif()

add_subdirectory(server)
include(Install)

option(BUILD_TESTING "Make the unit-tests target" ON)
if(BUILD_TESTING)
  add_subdirectory(tests/fuzz EXCLUDE_FROM_ALL)
  add_subdirectory(tests/unit EXCLUDE_FROM_ALL)
  if(WIN32)
    add_executable(pipe-into EXCLUDE_FROM_ALL tests/windows/pipe_into.cpp)
    set_property(TARGET pipe-into PROPERTY UNITY_BUILD OFF)
  endif()
endif()
