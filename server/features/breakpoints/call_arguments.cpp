#include "features/breakpoints/call_arguments.h"

#include <algorithm>

#include "agents/common/tool_arguments.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi::breakpoints {
namespace {

Path path_named(std::string name, const Path& folder) {
  for (const auto& [variable, value] : {std::pair<std::string_view, std::string_view>("$HOME", "~"),
                                        {"${HOME}", "~"},
                                        {"$PWD", "."},
                                        {"${PWD}", "."}}) {
    if (name == variable || name.starts_with(std::string(variable) + '/'))
      name.replace(0, variable.size(), value);
  }
  return platform::absolute_path(name, folder);
}

/// A path can be inside a word, as in `--file=.env` or `open('.env')`.
void add_pieces(std::string text, const Path& folder, std::set<Path>& paths) {
  std::ranges::replace_if(
      text,
      [](char each) { return std::string_view("\t\r\n\"'`;&|<>()=").find(each) != std::string_view::npos; },
      ' ');
  for (const std::string_view piece : split(text, ' ')) {
    if (paths.size() <= limits::kPathsInCall) paths.insert(path_named(std::string(piece), folder));
  }
}

void add_command(const ShellCommand& command, Path folder, CallArguments& found) {
  constexpr std::size_t kLongestPath = 4096;
  for (const std::string& each : command.folders) folder = path_named(each, folder);
  for (const auto* texts : {&command.words, &command.texts, &command.written_files}) {
    for (const std::string& text : *texts) {
      add_pieces(text, folder, found.paths);
      const bool is_program = texts == &command.words && &text == texts->data();
      if (!is_program && !text.empty() && !text.starts_with('-') && text.size() < kLongestPath &&
          text.find('\n') == std::string::npos && found.operands.size() <= limits::kPathsInCall)
        found.operands.insert(path_named(text.substr(text.find('=') + 1), folder));
    }
  }
  for (const std::string& file : command.written_files) found.written_files.insert(path_named(file, folder));

  const std::string program = command.words.empty() ? "" : program_name(command.words.front());
  const auto is_in_place = [](const std::string& word) {
    return word.starts_with("-i") || word.starts_with("--in-place");
  };
  if (program != "tee" && (program != "sed" || std::ranges::none_of(command.words, is_in_place))) return;
  for (const std::string& word : std::span(command.words).subspan(1))
    found.written_files.insert(path_named(word, folder));
}

}  // namespace

CallArguments::CallArguments(const PendingCall& call) {
  const std::optional<NamedTargets> targets = targets_in_arguments(call.tool, call.arguments);
  are_unreadable = !targets;
  if (!targets) return;
  const Path folder =
      path_named(targets->folder.empty() ? "." : targets->folder, call.cwd.empty() ? "/" : call.cwd);
  if (!targets->folder.empty()) operands.insert(folder);
  for (const std::string& path : targets->paths) operands.insert(path_named(path, folder));
  for (const std::string& path : targets->written_files) written_files.insert(path_named(path, folder));

  script = targets->script;
  commands = commands_in_script(script);
  if (!commands) add_pieces(script, folder, paths);
  for (const ShellCommand& command : commands.value_or(std::vector<ShellCommand>()))
    add_command(command, folder, *this);
  paths.insert(operands.begin(), operands.end());
  are_unreadable = paths.size() > limits::kPathsInCall;
  if (are_unreadable) paths = operands = written_files = {};
}

}  // namespace wi::breakpoints
