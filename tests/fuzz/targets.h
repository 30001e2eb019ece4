#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

/// Each fuzz target takes any bytes at all, and throws if they break one of its invariants.
namespace wi::fuzz {

void read_log_of(std::string_view agent, std::string_view bytes);
/// Resolves the path in the first line. The next three lines are the targets of the links a, b and sub/c. In
/// each line, "@" stands for the folder above the root, which is named ws.
void resolve_path(std::string_view lines);
void edit_checkpoint(std::string_view bytes);
void parse_manifest(std::string_view bytes);

struct Target {
  std::string_view name;  ///< The target's folder in seeds/ has the same name.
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

inline void require(bool condition, const char* invariant) {
  if (!condition) throw std::logic_error(std::string("broken: ") + invariant);
}

}  // namespace wi::fuzz
