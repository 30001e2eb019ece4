# What `cmake --install` lays out. It names nothing outside its prefix, so it can be packed or moved.
#
#   bin/workspace-inspector
#   lib/workspace-inspector/      the libraries that are not the system's own, and the time zones (on Windows, in bin/)
#   share/workspace-inspector/    licences, a commented config file, and the skill for agents
set(private_folder lib/workspace-inspector)
set(shared_folder share/workspace-inspector)

set_property(TARGET workspace-inspector
  PROPERTY INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/../${private_folder}/lib)
install(TARGETS workspace-inspector DESTINATION bin)
if(WIN32)
  install(FILES ${windows_dlls} DESTINATION bin)
  install(DIRECTORY ${windows_time_zones} DESTINATION bin)
else()
  install(CODE "
    set(built_program \"$<TARGET_FILE:workspace-inspector>\")
    set(private_folder ${private_folder})
    set(system ${CMAKE_SYSTEM_NAME})
    set(strip \"${CMAKE_STRIP}\")")
  install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/BundleLibraries.cmake)
endif()

install(FILES LICENSE config/config.json config/config.schema.json DESTINATION ${shared_folder})
install(DIRECTORY skills DESTINATION ${shared_folder})
install(CODE "
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
  execute_process(COMMAND_ERROR_IS_FATAL ANY WORKING_DIRECTORY \"${PROJECT_SOURCE_DIR}\"
    COMMAND \"${NODE}\" scripts/lib/collect-licences.ts \"\$ENV{DESTDIR}\${prefix}/${shared_folder}/licences\")")
