#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/json.h"
#include "history/history.h"

namespace wi::breakpoints {

/// Another session's change to a file that a call is about to write.
struct Collision {
  std::string path;
  std::string session_id;  ///< It may name a subagent.
  std::string agent;
  std::string title;
  Place place;
  std::string call_id;
  Time time = 0;
};

Json collision_json(const Collision& collision);

/// Knows which sessions read and wrote which files, from their logs.
class FileTouches {
 public:
  static constexpr Time kCollisionWindow = 3'600'000;

  /// Reads the logs that were written at or after `since`.
  FileTouches(History& history, Time since);

  /// Returns the latest change to one of `files` that another session made within the hour before `now`, and
  /// since this one last read or wrote it. A session and its subagents count as one.
  std::optional<Collision> find_collision(const std::string& session_id, const std::set<Path>& files,
                                          Time now) const;

 private:
  struct Touch : Collision {
    std::string top_level_id;
    bool is_write = false;
  };

  std::string top_level_of(std::string id) const;

  std::map<std::string, std::string> parents_;
  std::multimap<std::string, Touch> touches_by_name_;
};

}  // namespace wi::breakpoints
