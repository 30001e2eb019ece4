#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "features/checkpoints/vocabulary.h"
#include "session/event.h"
#include "session/prompt_kinds.h"

/// Defines how a hand-off is laid out, and reads one back. The prompt that began a session is the only record
/// of the work before it, since people may edit a hand-off, or carry it to another agent or machine.
namespace wi::checkpoints {

namespace term {

constexpr Term kHandOffStart{"", kHandOffStartInEnglish, kHandOffStartInChinese};
constexpr Term kHandOffEnd{"", "(End of the hand-off.)", "（交接结束。）"};
constexpr Term kRequests{"requests", "What the user asked, in order", "用户的要求（按先后顺序）"};
constexpr Term kUsersNotes{"notes", "The user's notes", "用户的笔记"};
constexpr Term kLastFailure{"failure", "Last failure", "最近一次失败"};
constexpr Term kChangedFiles{"files", "Changed files", "改动的文件"};
constexpr Term kOpenQuestion{"question", "The agent's open question", "智能体尚未得到回答的问题"};
constexpr Term kDoneSteps{"done", "Steps done", "已完成的步骤"};
constexpr Term kRecentDecisions{"decisions", "Recent Decisions", "最近的决策"};
constexpr Term kProjectTodos{"todos", "Project To-dos", "项目待办"};
constexpr Term kAgentsReply{"reply", "The agent's last reply", "智能体的最后回复"};
constexpr Term kAgentsSummary{"summary", "The agent's earlier summary", "智能体先前的摘要"};
constexpr Term kReadMore{"more", "To read more", "了解更多"};
constexpr Term kEarlierSessions{"", "Earlier sessions of this work", "这项工作更早的会话"};

constexpr Term kFirstRequest{"first", "First request", "最初的请求"};
constexpr Term kLastRequest{"last", "Latest request", "最新的请求"};
inline constexpr std::array kRequestLabels{kFirstRequest, kLastRequest};

}  // namespace term

/// It stands where a part of a text was left out.
constexpr std::string_view kGap = "[…]";

/// Indents each line of a person's text that would be read back as part of the layout.
std::string kept_apart_from_layout(std::string_view text);

/// Holds what a prompt with a hand-off in it says. All of it is empty for any other prompt.
struct ReceivedHandOff {
  explicit ReceivedHandOff(std::string_view prompt);

  std::vector<std::string> requests;
  std::string typed;  ///< The person typed this around the hand-off, or among the agent's words.
  std::string notes;
  std::string task;
  std::vector<Todo> steps;
  std::vector<std::string> file_lines;
  std::string failure;  ///< This is the line that names the command, and then the error's lines.
  std::string summary;
  std::vector<std::string> session_ids;  ///< These are the sessions that it comes from, the latest first.

 private:
  void take_line(const Term* section, std::string_view line);
};

/// Returns the text between a line's first pair of backticks, or "".
std::string_view first_code_span(std::string_view line);

}  // namespace wi::checkpoints
