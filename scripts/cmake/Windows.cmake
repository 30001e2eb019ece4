# What a build for Windows needs beside its sources.

# Windows 10, whose headers then leave out what clashes with ordinary names.
add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOGDI)
# Every library but simdjson is static.
add_compile_definitions(CMARK_GFM_STATIC_DEFINE LIBARCHIVE_STATIC)
# As much stack as Linux gives, which the limits on nesting assume.
add_link_options(LINKER:--stack,8388608)

# The program looks for both beside itself.
list(GET CMAKE_PREFIX_PATH 0 libraries)
file(GLOB windows_dlls ${libraries}/bin/*.dll)
set(windows_time_zones ${libraries}/share/tzdata)
file(COPY ${windows_dlls} ${windows_time_zones} DESTINATION ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
