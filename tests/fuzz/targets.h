#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

/// Each fuzz target takes any bytes at all, and throws if they break one of its invariants.
namespace wi::fuzz {

void read_log_of(std::string_view agent, std::string_view bytes);
/// Runs only the decoder and the folds, and so tries many times as many inputs as `read_log_of`.
void decode_lines_of(std::string_view agent, std::string_view bytes);
/// Resolves the path in the first line. The next three lines are the targets of the links a, b and sub/c. In
/// each line, "@" stands for the folder above the root, which is named ws.
void resolve_path(std::string_view lines);
void edit_checkpoint(std::string_view bytes);
void parse_manifest(std::string_view bytes);
void parse_settings(std::string_view bytes);
void parse_price_table(std::string_view bytes);
/// Reads the bytes as a hook's input, as a status line's, and as an agent's settings.
void parse_hook_input(std::string_view bytes);
void parse_rows(std::string_view bytes);
void parse_shell(std::string_view bytes);
void redact_text(std::string_view bytes);
/// Searches the rest for the first line.
void search_text(std::string_view bytes);
/// Merges three texts, which have "|" between them.
void merge_texts(std::string_view bytes);
void answer_mcp(std::string_view bytes);

struct Target {
  std::string_view name;  ///< Up to its first dash, it names the target's folder in seeds/.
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
    Target{"dsh-decoder", [](std::string_view bytes) { decode_lines_of("dsh", bytes); }},
    Target{"claude-decoder", [](std::string_view bytes) { decode_lines_of("claude", bytes); }},
    Target{"codex-decoder", [](std::string_view bytes) { decode_lines_of("codex", bytes); }},
    Target{"workbuddy-decoder", [](std::string_view bytes) { decode_lines_of("workbuddy", bytes); }},
    Target{"config", parse_settings},
    Target{"prices", parse_price_table},
    Target{"hook", parse_hook_input},
    Target{"rows", parse_rows},
    Target{"shell", parse_shell, false},
    Target{"secrets", redact_text, false},
    Target{"search", search_text, false},
    Target{"merge", merge_texts, false},
    Target{"mcp", answer_mcp},
};

inline void require(bool condition, const char* invariant) {
  if (!condition) throw std::logic_error(std::string("broken: ") + invariant);
}

}  // namespace wi::fuzz
