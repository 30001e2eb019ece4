#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

/// Each target takes any bytes at all, and throws if something that must always hold does not.
namespace wi::fuzz {

void read_log_of(std::string_view agent, std::string_view bytes);
/// The first line is a path, and the next three are the targets of the links a, b and sub/c. "@" is the
/// folder that holds the root, ws.
void resolve_path(std::string_view lines);
void edit_checkpoint(std::string_view bytes);
void parse_manifest(std::string_view bytes);

struct Target {
  std::string_view name;  ///< Also of its folder in seeds/.
  void (*run)(std::string_view bytes);
  bool takes_json = true;
};

inline constexpr std::array kTargets{
    Target{"dsh", [](std::string_view bytes) { read_log_of("dsh", bytes); }},
    Target{"claude", [](std::string_view bytes) { read_log_of("claude", bytes); }},
    Target{"codex", [](std::string_view bytes) { read_log_of("codex", bytes); }},
    Target{"workbuddy", [](std::string_view bytes) { read_log_of("workbuddy", bytes); }},
    Target{"path", resolve_path, false},
    Target{"checkpoint", edit_checkpoint, false},
    Target{"manifest", parse_manifest},
};

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(std::string("broken: ") + promise);
}

}  // namespace wi::fuzz
