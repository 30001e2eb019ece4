#include "features/checkpoints/failures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "base/text/shell_script.h"
#include "base/text/text.h"
#include "session/tool_outcome.h"

namespace wi::checkpoints {
namespace {

/// A command that failed this many commands ago, and was never run again, is taken to block nothing.
constexpr std::size_t kRecentCommands = 20;
constexpr std::size_t kMaxFailures = 3;

/// These programs look something up, and exit with an error when it is not there.
constexpr auto kSearches =
    std::to_array<std::string_view>({"grep", "egrep", "fgrep", "rg", "ag", "ack", "pgrep"});
constexpr auto kOtherProbes = std::to_array<std::string_view>(
    {"ls",   "find", "fd",   "test", "[",    "[[",  "which", "type",  "command",  "whereis", "cat",
     "head", "tail", "less", "stat", "file", "wc",  "diff",  "cmp",   "tree",     "du",      "ps",
     "lsof", "cd",   "pwd",  "echo", "true", "env", "sort",  "uniq",  "cut",      "tr",      "tee",
     "nl",   "sed",  "awk",  "dir",  "bash", "sh",  "xargs", "sleep", "printenv", "timeout", "readlink"});
constexpr auto kGitProbes = std::to_array<std::string_view>(
    {"grep", "diff", "log", "show", "status", "ls-files", "rev-parse", "check-ignore", "blame"});

bool is_among(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool is_probe(const std::vector<std::string>& words) {
  const std::string program = program_name(words.front());
  if (program == "git") return words.size() > 1 && is_among(kGitProbes, words[1]);
  // A shell that is given a file runs it. What it is given with -c is listed as commands of their own.
  if (program == "bash" || program == "sh") return words.size() == 1 || words[1].starts_with('-');
  return is_among(kSearches, program) || is_among(kOtherProbes, program);
}

struct CommandLine {
  /// These are its commands other than probes. It is "" if the line only looks around.
  std::string work;
  bool ends_in_search = false;

  explicit CommandLine(std::string_view line) {
    ShellCommand as_split;
    for (const std::string_view word : split(line, ' ')) as_split.words.emplace_back(word);
    for (const ShellCommand& command : commands_in_script(line).value_or(std::vector{as_split})) {
      if (command.words.empty()) continue;
      if (!is_probe(command.words)) work += fmt::format("{};", fmt::join(command.words, " "));
      ends_in_search = is_among(kSearches, program_name(command.words.front()));
    }
  }
};

/// A call that was refused has no exit code, and says nothing of the command.
bool was_stopped(const ToolUse& use) {
  const std::string error = ascii_lowercase(use.error);
  return use.status == ToolStatus::Failed &&
         (error.find("timed out") != std::string::npos || error.find("killed") != std::string::npos);
}

bool is_run_of_command(const ToolUse& use) {
  return (use.role == ToolRole::Command || use.exit_code) && !use.subject.empty() &&
         !is_undone_entry(use.place.entry) &&
         (use.status == ToolStatus::Succeeded || use.exit_code || was_stopped(use));
}

}  // namespace

std::vector<const ToolUse*> blocking_failures(std::span<const ToolUse> uses) {
  std::vector<const ToolUse*> failures;
  std::set<std::string> run_later;
  std::size_t commands = 0;
  for (const ToolUse& use : uses | std::views::reverse | std::views::filter(is_run_of_command)) {
    const CommandLine line(use.subject);
    if (line.work.empty()) continue;
    if (++commands > kRecentCommands || failures.size() == kMaxFailures) break;
    const bool found_nothing = line.ends_in_search && use.exit_code == 1 && use.error.empty();
    if (!found_nothing && run_later.insert(line.work).second && use.has_failed()) failures.push_back(&use);
  }
  return failures;
}

bool has_run(std::span<const ToolUse> uses, std::string_view command) {
  const CommandLine sought(command);
  return std::ranges::any_of(uses, [&](const ToolUse& use) {
    return is_run_of_command(use) && CommandLine(use.subject).work == sought.work;
  });
}

std::string error_lines_of(std::string_view output) {
  constexpr std::ptrdiff_t kLinesFromError = 6;
  constexpr std::ptrdiff_t kLastLines = 3;
  std::string error = error_line_of(output);
  if (error.empty()) return "";
  const std::string plain = without_terminal_escapes(output);
  std::vector<std::string_view> lines = lines_of(plain);
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty() || is_output_wrapper(line); });
  const auto first = std::ranges::find_if(
      lines, [&](std::string_view line) { return on_one_line(line).find(error) != std::string::npos; });
  if (first == lines.end()) return error;
  lines.erase(lines.begin(), first);
  if (std::ssize(lines) > kLinesFromError + kLastLines + 1) {
    lines[kLinesFromError] = "…";
    lines.erase(lines.begin() + kLinesFromError + 1, lines.end() - kLastLines);
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

}  // namespace wi::checkpoints
