#include "agents/dsh/prompts.h"

#include <fmt/format.h>

#include "agents/common/json_lines.h"
#include "base/text/text.h"

namespace wi::dsh {
namespace {

/// `/goal` sends its images ahead of the first round, in a message of the user's with this text.
constexpr std::string_view kGoalImagesText = "Reference images for the goal objective.";

/// A round quotes its objective as a JSON string, on a line of its own.
std::string goal_command_in(std::string_view round) {
  constexpr std::string_view kLabel = "Objective: ";
  std::string objective(round);
  for (const std::string_view line : lines_of(round)) {
    if (!line.starts_with(kLabel)) continue;
    read_json_text(fmt::format(R"({{"text":{}}})", line.substr(kLabel.size())),
                   [&](fields::Object& quoted) { objective = fields::text(fields::field(quoted, "text")); });
    break;
  }
  return "/goal " + objective;
}

/// The first block only says who sent the task.
std::string task_in(const Content& content) {
  const bool has_more_blocks = content.first_text_bytes < content.text.size();
  return content.text.substr(has_more_blocks ? content.first_text_bytes + 1 : 0);
}

}  // namespace

void PromptFinder::note_header(const event::SessionStarted& started) {
  has_header = true;
  accepts_any_sender = is_goal_requested = false;
  if (started.is_subagent) task_sender_id = started.parent_id.value_or("");
}

void PromptFinder::note_command(std::string_view name, std::string_view arguments) {
  const std::string action = ascii_lowercase(trim(arguments));
  if (name == "goal" && !action.empty()) is_goal_requested = action != "clear" && action != "pause";
}

std::optional<std::string> PromptFinder::take(const MessageSource& source, const Content& content) {
  std::optional<std::string> prompt;
  if (source.author == "user") {
    prompt = content.text;
  } else if (source.author == "goal" && is_goal_requested) {
    prompt = goal_command_in(content.text);
  } else if (source.author == "agent-message" && !source.sender_id.empty() &&
             (accepts_any_sender || source.sender_id == task_sender_id)) {
    task_sender_id = source.sender_id;
    prompt = task_in(content);
  } else {
    return std::nullopt;
  }
  // These depend on this prompt alone, so that a decoder which is started here finds the same next prompt.
  accepts_any_sender = false;
  is_goal_requested = content.text == kGoalImagesText;
  return prompt;
}

}  // namespace wi::dsh
