#include "agents/claude/user_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text/text.h"

namespace wi::claude {
namespace {

constexpr std::array kInjections{
    Injection{"<command-", "command", true},
    Injection{"<local-command-", "command", false},
    Injection{"<bash-input>", "shell", true},
    Injection{"<bash-", "shell", false},
    Injection{"<task-notification>", "task-notification", true},
    Injection{"<teammate-message", "teammate", true},
    Injection{"<cross-session-message", "teammate", true},
    Injection{"Another Claude session sent a message", "teammate", true},
    Injection{"<user-prompt-submit-hook>", "hook", false},
};

/// These are matched by name, since people also type text that starts with a tag.
constexpr auto kContextTags = std::to_array<std::string_view>(
    {"ide_opened_file", "ide_selection", "ide_diagnostics", "system-reminder"});

constexpr auto kRefusalStarts = std::to_array<std::string_view>(
    {"The user doesn't want to", "Permission for this tool use was denied", "User rejected"});
constexpr auto kAnswerStarts = std::to_array<std::string_view>(
    {"User has answered your question", "Your questions have been answered", "The user answered"});

bool starts_with_any(std::string_view text, const auto& starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

/// Returns the closing tag for the context that `text` starts with, or an empty string.
std::string context_closing_tag(std::string_view text) {
  if (!text.starts_with('<')) return "";
  const std::string_view name = text.substr(1, text.find('>') - 1);
  return std::ranges::find(kContextTags, name) != kContextTags.end() ? fmt::format("</{}>", name) : "";
}

std::string_view text_between(std::string_view text, std::string_view before, std::string_view after) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return "";
  text.remove_prefix(start + before.size());
  return trim(text.substr(0, text.rfind(after)));
}

}  // namespace

const Injection* find_injection(std::string_view text) {
  const auto* known =
      std::ranges::find_if(kInjections, [&](auto each) { return trim(text).starts_with(each.start); });
  return known != kInjections.end() ? known : nullptr;
}

bool is_context_block(std::string_view block) {
  block = trim(block);
  const std::string closing_tag = context_closing_tag(block);
  // A selection can hold its own closing tag, but typed words can also lie between two pieces of context.
  return !closing_tag.empty() && block.ends_with(closing_tag) &&
         block.find('<' + closing_tag.substr(2), 1) == std::string_view::npos;
}

std::string take_leading_context(std::string& text) {
  std::string_view rest = trim(text);
  const std::size_t whole_size = rest.size();
  for (std::string tag = context_closing_tag(rest); !tag.empty(); tag = context_closing_tag(rest)) {
    const std::size_t end = rest.find(tag);
    if (end == std::string_view::npos) break;
    rest = trim(rest.substr(end + tag.size()));
  }
  if (rest.size() == whole_size) return "";
  std::string context(trim(trim(text).substr(0, whole_size - rest.size())));
  text = std::string(rest);
  return context;
}

std::optional<std::string> command_in(std::string_view text) {
  if (!trim(text).starts_with("<command-")) return std::nullopt;
  constexpr std::string_view kNameEnd = "</command-name>";
  const std::string_view name = text_between(text.substr(0, text.find(kNameEnd)), "<command-name>", kNameEnd);
  if (name.empty()) return std::nullopt;
  const std::string_view arguments = text_between(text, "<command-args>", "</command-args>");
  return fmt::format("{}{}{}{}", name.starts_with('/') ? "" : "/", name, arguments.empty() ? "" : " ",
                     arguments);
}

std::string_view teammate_words(std::string_view message) {
  return text_between(message, ">", "</teammate-message>");
}

bool may_hold_answer(std::string_view result) {
  return starts_with_any(result, kRefusalStarts) || starts_with_any(result, kAnswerStarts);
}

std::string_view answer_in(std::string_view result) {
  result = result.substr(0, result.find("\n\n<system-reminder>"));
  if (starts_with_any(result, kAnswerStarts)) return text_between(result, ":", ". You can now continue");
  if (!starts_with_any(result, kRefusalStarts)) return "";
  for (const std::string_view lead : {"he user said:", "reason for the rejection:"}) {
    const std::string_view words = text_between(result, lead, "\n\nNote: The user's next message");
    // Claude Code writes these words itself when the person chooses to talk about a question.
    if (!words.empty()) return words.starts_with("The user wants to clarify") ? "" : words;
  }
  return "";
}

std::string_view summary_within(std::string_view message) {
  constexpr std::string_view kHeading = "\nSummary:";
  if (const std::size_t heading = message.find(kHeading); heading != std::string_view::npos)
    message.remove_prefix(heading + kHeading.size());
  return trim(message.substr(0, message.find("\nIf you need specific details from before compaction")));
}

}  // namespace wi::claude
