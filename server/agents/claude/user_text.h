#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Claude Code puts much besides the person's words into `user` lines. These functions tell the two apart.
namespace wi::claude {

/// Describes text that Claude Code wrote, although its line looks like a prompt.
struct Injection {
  std::string_view start;
  const char* source;
  bool begins_turn;
};

/// Returns null if `text` does not start as any injected text does.
const Injection* find_injection(std::string_view text);

/// True if all of `block` is context for a prompt, such as the file that is open in the IDE.
bool is_context_block(std::string_view block);

/// Removes the context that leads the typed words in `text`, and returns it.
std::string take_leading_context(std::string& text);

/// Returns a slash command as it was typed, with its arguments, if `text` records one.
std::optional<std::string> command_in(std::string_view text);

/// Returns what a teammate's message says, without the tags around it.
std::string_view teammate_words(std::string_view message);

/// True if a tool's result that starts like this may hold the person's words.
bool may_hold_answer(std::string_view result);

/// Returns the reason that the person gave for refusing a tool, or their answers to its questions. Returns an
/// empty string for any other result.
std::string_view answer_in(std::string_view result);

/// Returns a compaction's summary without the boilerplate before and after it.
std::string_view summary_within(std::string_view message);

}  // namespace wi::claude
