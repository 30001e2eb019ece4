# unity_by_folder(TARGET): in a unity build, compiles TARGET's sources in each top-level folder as one file.
# Unlike batches of a fixed size, these do not shift when a file is added, so the compiler cache keeps working.
function(unity_by_folder target)
  set_property(TARGET ${target} PROPERTY UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
    # As one file, the features would keep one core busy long after the others had finished.
    if(target STREQUAL core AND relative MATCHES "^features/[a-f]")
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP features_a_to_f)
    elseif(relative MATCHES "^agents/(common|hooks)/")
      # With the other agents' files, these make an object too large for MinGW's assembler.
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP agents_common)
    elseif(relative MATCHES "^([a-z]+)/")
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${CMAKE_MATCH_1})
    elseif(NOT relative MATCHES "^\\.\\./")
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP top)
    endif()
  endforeach()
endfunction()
