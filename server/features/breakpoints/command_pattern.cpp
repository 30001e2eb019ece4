#include "features/breakpoints/command_pattern.h"

#include <algorithm>

#include "base/text/shell_script.h"
#include "base/text/text.h"

namespace wi::breakpoints {
namespace {

bool is_option(std::string_view word) {
  return word.size() > 1 && word.starts_with('-');
}
bool is_short_options(std::string_view word) {
  return is_option(word) && !word.starts_with("--");
}
bool fits(const std::string& word, const std::string& pattern) {
  return word == pattern || matches_glob(word, pattern);
}

/// Short options count in any order and grouping, so "-rf" is in "-f -r" and in "-vfr".
bool has_option(std::span<const std::string> arguments, const std::string& wanted) {
  const auto is_it = [&](const std::string& word) {
    return fits(word, wanted) || word.starts_with(wanted + '=');
  };
  const auto has_letter = [&](char letter) {
    return std::ranges::any_of(arguments, [&](const std::string& word) {
      return is_short_options(word) && word.find(letter) != std::string::npos;
    });
  };
  return std::ranges::any_of(arguments, is_it) ||
         (is_short_options(wanted) && std::ranges::all_of(wanted.substr(1), has_letter));
}

}  // namespace

CommandPattern::CommandPattern(const std::string& pattern) {
  const std::vector<std::string> words = commands_in_script(pattern).value().front().words;
  program_ = program_name(words.front());
  for (const std::string& word : std::span(words).subspan(1))
    (is_option(word) ? options_ : operands_).push_back(word);
}

bool CommandPattern::matches(std::span<const std::string> words) const {
  if (words.empty()) return false;
  const std::span<const std::string> arguments = words.subspan(1);
  // A program that a variable or a substitution names may be the one that is meant.
  const bool may_be_program =
      words.front().starts_with('$') && words.front().find('/') == std::string::npos && !operands_.empty();
  return (may_be_program || fits(program_name(words.front()), program_)) &&
         has_operands(program_, arguments) && std::ranges::all_of(options_, [&](const std::string& option) {
           return has_option(arguments, option);
         });
}

/// The first operand is a subcommand, which only options and their values may precede. Only for git is it
/// known which options take a value, so for other programs the word after an option may be either.
bool CommandPattern::has_operands(const std::string& program, std::span<const std::string> arguments) const {
  const auto is_among = [](std::string_view word, std::string_view list) {
    return std::ranges::count(split(list, ' '), word) > 0;
  };
  const bool has_subcommands = !is_among(
      program, "rm rmdir mv cp ln cat chmod chown touch tee dd kill pkill curl wget rsync scp sed ls");
  auto wanted = operands_.begin();
  for (std::size_t at = 0; at < arguments.size() && wanted != operands_.end(); ++at) {
    const std::string& word = arguments[at];
    const bool is_before_subcommand = has_subcommands && wanted == operands_.begin();
    if (is_option(word)) {
      if (is_before_subcommand && program == "git" &&
          is_among(word, "-C -c --git-dir --work-tree --namespace --config-env"))
        ++at;
    } else if (fits(word, *wanted)) {
      ++wanted;
    } else if (is_before_subcommand && !word.starts_with('+')) {
      const bool may_be_value = program != "git" && at > 0 && is_option(arguments[at - 1]) &&
                                arguments[at - 1].find('=') == std::string::npos;
      if (!may_be_value) return false;
    }
  }
  return wanted == operands_.end();
}

bool CommandPattern::matches_text(std::string_view script) const {
  const std::string text = ascii_lowercase(script);
  const auto literal_start = [](const std::string& word) {
    return ascii_lowercase(word.substr(0, word.find_first_of("*?[")));
  };
  std::size_t at = text.find(literal_start(program_));
  for (const std::string& operand : operands_)
    at = at == std::string::npos ? at : text.find(literal_start(operand), at);
  return at != std::string::npos;
}

}  // namespace wi::breakpoints
