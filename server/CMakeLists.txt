find_package(Threads REQUIRED)
find_package(CLI11 2.4 REQUIRED)
find_package(CmarkGfm 0.29 REQUIRED)
find_package(date 3.0 REQUIRED)
find_package(fmt 10 REQUIRED)
find_package(httplib 0.43 REQUIRED)
# The static one gives only the tar and zstd code. The shared one would load OpenSSL and libxml2 at every start.
find_library(LibArchive_LIBRARY NAMES libarchive.a archive)
find_package(LibArchive 3.6 REQUIRED)
find_package(LibUV 1.47 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(re2 REQUIRED)
find_package(SQLite3 3.43 REQUIRED)
find_package(SQLiteCpp 3.3 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)
find_package(utf8proc 2.11 REQUIRED)
find_package(XxHash 0.8 REQUIRED)
find_package(zstd 1.5 REQUIRED)
if(WIN32)
  find_package(simdjson 4.2 REQUIRED)  # the DLL that scripts/windows/simdjson.h is written for
  set(system_libraries zstd::libzstd_static ntdll ws2_32 dbghelp iphlpapi userenv ole32)
  set(other_systems_folder base/posix)
else()
  find_package(simdjson 4.6 REQUIRED)
  find_package(Iconv REQUIRED)
  set(system_libraries zstd::libzstd_shared Iconv::Iconv)
  set(other_systems_folder base/windows)
endif()
find_program(NODE node REQUIRED)
# SQLiteCpp's package links SQLite by a name that CMake 4 warns of.
set_property(TARGET SQLite::SQLite3 PROPERTY DEPRECATION)

# The web bundle, the sample, the prices and openapi.json, as one source file.
file(GLOB_RECURSE embedded_inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/* ${PROJECT_SOURCE_DIR}/sample/*)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/scripts/lib/embed.ts ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  DEPENDS ${PROJECT_SOURCE_DIR}/scripts/lib/embed.ts ${PROJECT_SOURCE_DIR}/scripts/lib/export-bundle.ts
          ${PROJECT_SOURCE_DIR}/package-lock.json http/openapi.json
          ${PROJECT_SOURCE_DIR}/config/prices.json ${PROJECT_SOURCE_DIR}/config/price-adjustments.json
          ${PROJECT_SOURCE_DIR}/config/windows.json ${embedded_inputs}
  COMMENT "Bundling the panel and the sample")

# The program is main.cpp, the two transports, and the files with which each feature plugs into them.
# All else is the library "core", which the unit tests link with too.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER core_sources EXCLUDE REGEX "/server/${other_systems_folder}/[^/]+$")
set(program_sources ${core_sources})
set(program_file "/server/(main|(http|cli)/[^/]+|features/[^/]+/(routes|topics|commands|[^/]+_(command|output)))\\.cpp$")
list(FILTER program_sources INCLUDE REGEX ${program_file})
list(FILTER core_sources EXCLUDE REGEX ${program_file})

add_library(core STATIC ${core_sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
target_include_directories(core PUBLIC .)
target_compile_definitions(core PUBLIC WORKSPACE_INSPECTOR_VERSION="${PROJECT_VERSION}")
target_link_libraries(core PUBLIC
  CmarkGfm::CmarkGfm date::date-tz fmt::fmt LibArchive::LibArchive LibUV::LibUV nlohmann_json::nlohmann_json
  re2::re2 simdjson::simdjson SQLiteCpp Threads::Threads tomlplusplus::tomlplusplus utf8proc::utf8proc XxHash::XxHash ${system_libraries})
# Without this, the static libarchive would bring its other formats, and the libraries that they need.
target_link_options(core PUBLIC $<IF:$<PLATFORM_ID:Darwin>,LINKER:-dead_strip,LINKER:--gc-sections>)

add_executable(workspace-inspector ${program_sources})
target_link_libraries(workspace-inspector PRIVATE core CLI11::CLI11)
# httplib's own target would link OpenSSL, which a loopback server has no use for.
target_include_directories(workspace-inspector SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})

# These files only parse requests and options, so optimising them fully would add build time and no speed.
target_compile_options(workspace-inspector PRIVATE $<$<CONFIG:Release>:-O1>)

unity_by_folder(core)
unity_by_folder(workspace-inspector)
# Most of these files' build time goes to a library's header, which an edit beside them should not cost again.
set_property(SOURCE cli/command_line.cpp http/server.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
