# Cross-compiles for 64-bit Windows 10 with Debian's MinGW. Its "posix" variant is the one that has std::thread.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# A folder compiled as one file has more sections than a plain object can hold.
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
# On such objects, GNU's ar and ranlib each take minutes, and its linker is slow too. collect2, beside this, runs lld.
set(CMAKE_AR /usr/bin/llvm-ar)
set(CMAKE_RANLIB /usr/bin/llvm-ranlib)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -fno-use-linker-plugin -B\"${CMAKE_CURRENT_LIST_DIR}\"")

# Nothing that was built for this machine may be found.
set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32 ${CMAKE_PREFIX_PATH})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
