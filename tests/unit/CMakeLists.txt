find_package(doctest 2.4 REQUIRED)
find_package(rapidcheck REQUIRED)

# A system's own tests, and the calls that they stand in front of.
if(WIN32)
  set(own_tests windows/*.cpp)
  set(wrapped_calls NtFsControlFile NtQueryInformationFile)
elseif(LINUX)
  set(own_tests posix/*.cpp linux/*.cpp)
  set(wrapped_calls open openat __open_2 __openat_2)
else()
  set(own_tests posix/*.cpp)
endif()
list(TRANSFORM wrapped_calls PREPEND LINKER:--wrap=)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ${own_tests})
add_executable(unit-tests ${sources})
target_link_libraries(unit-tests PRIVATE core fuzz-targets doctest::doctest rapidcheck)
target_compile_definitions(unit-tests PRIVATE FUZZ_SEEDS="${PROJECT_SOURCE_DIR}/tests/fuzz/seeds")
target_include_directories(unit-tests PRIVATE .)
target_link_options(unit-tests PRIVATE ${wrapped_calls})
# Optimising the tests themselves would double their build time and gain nothing.
target_compile_options(unit-tests PRIVATE -O0)
# With Clang, doctest would name each case by its line, which the files of a unity build share.
target_compile_definitions(unit-tests PRIVATE DOCTEST_COUNTER=__COUNTER__)
unity_by_folder(unit-tests)
set_property(SOURCE main.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
