# The unit tests replay the seeds through these targets. The fuzzer itself needs Clang: see scripts/fuzz.
file(GLOB targets CONFIGURE_DEPENDS *_target.cpp)
add_library(fuzz-targets OBJECT ${targets})
target_link_libraries(fuzz-targets PUBLIC core)
target_compile_options(fuzz-targets PRIVATE -O0)
unity_by_folder(fuzz-targets)

add_executable(fuzzer main.cpp ../unit/support.cpp)
target_link_libraries(fuzzer PRIVATE fuzz-targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
set_property(TARGET fuzzer PROPERTY UNITY_BUILD OFF)
