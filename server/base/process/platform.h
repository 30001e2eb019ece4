#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fs/file.h"

/// What differs between users and operating systems.
namespace wi::platform {

/// Call it first. On Windows it has the standard streams carry bytes as they are, and the console read them
/// as UTF-8 with colours.
void prepare_process();

/// Empty when the variable is unset or blank.
std::optional<std::string> variable(const char* name);

Path home_folder();
/// Empty if it has been deleted.
Path working_folder();
/// Where programs keep their settings, and their state.
Path config_home();
Path state_home();

/// `typed` as an absolute path without "." or a final slash. "~" is the home folder; a relative path
/// starts at `base`.
Path absolute_path(std::string_view typed, const Path& base = ".");

/// Throws `bad-input` if there is more than `limit`.
std::string read_standard_input(std::size_t limit);

/// The width of the terminal on stdout, if it is one.
std::optional<std::size_t> terminal_columns();

bool is_stderr_a_terminal();

/// Hexadecimal digits from the system's secure random source.
std::string random_hex(std::size_t bytes);

/// Those that this process may use.
std::size_t core_count();

Path own_program();
int process_id();
bool is_process_alive(std::int64_t id);

/// Gives the memory that was freed back to the system, where the allocator would keep it.
void release_free_memory();
/// For a command that soon ends. Growing the heap in large steps takes a tenth off an indexed report.
void prefer_speed_to_memory();

}  // namespace wi::platform
