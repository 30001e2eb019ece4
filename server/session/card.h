#pragma once

#include <string>
#include <string_view>

#include "session/event.h"

namespace wi {

/// Where a walk up a session's parents gives up: headers can name each other as parents.
constexpr int kDeepestSubagent = 100;

/// The few facts of a session that lists, reports and searches go by. Texts are empty where they are unknown.
struct Card {
  std::string_view agent;
  std::string id;
  std::string title;  ///< Or else the first prompt.
  std::string cwd;
  std::string parent_id;
  bool is_subagent = false;
  Time began_at = 0;    ///< Its own first line, not one that it copied.
  Time updated_at = 0;  ///< The latest time in the log. 0 if it has none.
  bool is_cleared = false;
  bool is_turn_open = false;
  bool is_readable = true;
  bool has_warnings = false;
  bool is_titled = false;
};

}  // namespace wi
