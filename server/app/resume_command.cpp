#include "app/resume_command.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/text/shell_words.h"
#include "base/text/text.h"

namespace wi {

std::optional<std::string> cd_prefix(const std::string& folder) {
  if (printable(folder) != folder) return std::nullopt;
  if (folder.empty()) return "";
  return "cd " + shell_quote(folder.starts_with('-') ? "./" + folder : folder) + " && ";
}

ResumeCommand::ResumeCommand(const Agent& agent, const std::string& id, std::string starting_folder)
    : folder(std::move(starting_folder)) {
  const auto is_plain = [](unsigned char each) {
    return std::isalnum(each) != 0 || each == '-' || each == '_' || each == '.';
  };
  if (!id.empty() && !id.starts_with('-') && std::ranges::all_of(id, is_plain))
    words = agent.resume_words(id);
}

ResumeCommand::ResumeCommand(const Session& session)
    : ResumeCommand(*session.agent, session.id, session.summary.about.starting_folder()) {
  if (session.summary.about.start && session.summary.about.start->is_subagent) words.clear();
}

std::optional<std::string> ResumeCommand::line() const {
  const std::optional<std::string> prefix = cd_prefix(folder);
  if (words.empty() || !prefix) return std::nullopt;
  std::string text = *prefix;
  for (const std::string& word : words) text += shell_quote(word) + ' ';
  text.pop_back();
  return text;
}

}  // namespace wi
