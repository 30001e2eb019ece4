# Runs at install time, with the variables that Install.cmake sets. Copies each library that the program loads, unless
# it is the system's own, and strips them all.
set(library_folder ${CMAKE_INSTALL_PREFIX}/${private_folder}/lib)

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${built_program} RESOLVED_DEPENDENCIES_VAR libraries
  POST_EXCLUDE_REGEXES "^/(usr/)?lib" "^/System/")

cmake_path(GET built_program FILENAME program)
set(installed $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/${program})
foreach(library IN LISTS libraries)
  # Under the name that it is loaded by, since a package manager drops links.
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} real_file)
  file(INSTALL ${real_file} DESTINATION ${library_folder} TYPE PROGRAM RENAME ${name})
  list(APPEND installed $ENV{DESTDIR}${library_folder}/${name})

  # The date library looks for the time zones beside its own folder.
  cmake_path(GET library PARENT_PATH folder)
  if(name MATCHES "date-tz" AND EXISTS ${folder}/../share/zoneinfo)
    file(INSTALL ${folder}/../share/zoneinfo DESTINATION ${CMAKE_INSTALL_PREFIX}/${private_folder}/share
      NO_SOURCE_PERMISSIONS MESSAGE_NEVER)
  endif()
endforeach()

if(system STREQUAL "Darwin")
  execute_process(COMMAND ${strip} -x ${installed} COMMAND_ERROR_IS_FATAL ANY)
  # Stripping breaks the signature, without which Apple's processors run nothing.
  execute_process(COMMAND codesign --force --sign - ${installed} COMMAND_ERROR_IS_FATAL ANY)
else()
  execute_process(COMMAND ${strip} --strip-unneeded ${installed} COMMAND_ERROR_IS_FATAL ANY)
endif()
