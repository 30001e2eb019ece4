# unity_by_folder(TARGET): in a unity build, compiles each folder of TARGET's sources as one file.
# Unlike batches of a fixed size, these do not shift when a file is added, so the compiler cache keeps working.
function(unity_by_folder target)
  set_property(TARGET ${target} PROPERTY UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()
