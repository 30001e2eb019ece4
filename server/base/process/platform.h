#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fs/file.h"

/// base/process/ deals with this process and its surroundings: threads, child processes, sockets, the desktop
/// and the system's notifications. Start with this header, which reads the environment, the user's folders
/// and the terminal in the same way on every system.
namespace wi::platform {

/// Call this first in `main`. On Windows it puts the standard streams in binary mode, and sets the console to
/// UTF-8 with colours.
void prepare_process();

/// Returns an environment variable, or nothing if it is unset or blank.
std::optional<std::string> variable(const char* name);

Path home_folder();
/// Returns an empty path if the working folder has been deleted.
Path working_folder();
/// These two return the folders in which programs keep their settings and their state.
Path config_home();
Path state_home();

/// Returns `typed` as an absolute path without "." or a final slash. "~" is the home folder, and a relative
/// path starts at `base`.
Path absolute_path(std::string_view typed, const Path& base = ".");
/// True if `typed` starts with the folder ".", ".." or "~", and so can only be meant as a path.
bool is_relative_or_home_path(std::string_view typed);

/// Throws `bad-input` if there are more than `limit` bytes.
std::string read_standard_input(std::size_t limit);

/// Returns the next line without its end, or nothing at the end of the input. Of a line with more than
/// `limit` bytes, it returns one byte more and skips the rest.
std::optional<std::string> read_input_line(std::size_t limit);

/// Returns the terminal's width, or nothing if stdout is not a terminal.
std::optional<std::size_t> terminal_columns();

bool is_stderr_a_terminal();

/// Returns `bytes` bytes from the system's secure random source, in hexadecimal.
std::string random_hex(std::size_t bytes);

/// Returns how many cores this process may use.
std::size_t core_count();

Path executable_path();
int process_id();
bool is_process_alive(std::int64_t id);

/// Gives freed memory back to the system, where the allocator would otherwise keep it.
void release_free_memory();
/// Makes the heap grow in large steps, which suits a short-lived command. It saves a tenth of the time of a
/// report from the index.
void prefer_speed_to_memory();

}  // namespace wi::platform

/// These keep the program within a limit on address space (`ulimit -v` or `-d`). Such a limit also counts
/// memory that is reserved and never used.
namespace wi::address_space {

/// Makes threads share heaps and, under a limit, reserve smaller stacks. Call it before any thread is
/// started.
void reduce_reservations();

/// Returns how many of the `wanted` threads can run while leaving most of the address space free.
std::size_t threads_that_fit(std::size_t wanted);

}  // namespace wi::address_space
