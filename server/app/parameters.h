#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/calendar.h"
#include "base/error.h"
#include "history/replay/read_options.h"
#include "session/about.h"

namespace wi {

Error bad_parameter(std::string_view name, std::string_view allowed, std::string_view given);

/// Holds a route's query or body, or a command's options, so that the same code reads them all. A method that
/// finds a wrong value throws `bad-parameter`.
struct Parameters {
  std::multimap<std::string, std::string> values;

  /// Replaces all the values of `name` with this one.
  void set(const std::string& name, std::string value);

  /// Returns the first value, or nothing if it is missing or empty.
  std::optional<std::string> text(const std::string& name) const;
  std::vector<std::string> all(const std::string& name) const;
  /// A note is free text that a person writes and that gets stored. This returns the values that are not
  /// blank, and checks that each is UTF-8 and within the length limit.
  std::vector<std::string> notes(const std::string& name) const;
  /// Returns the first of `notes`, or an empty string if there is none.
  std::string note(const std::string& name) const;
  std::string required_note(const std::string& name) const;
  std::size_t count(const std::string& name, std::size_t fallback) const;
  bool flag(const std::string& name, bool fallback) const;
  /// Returns the index of the choice that was given, in any letter case, or nothing if none was given.
  std::optional<std::size_t> choice(const std::string& name,
                                    const std::vector<std::string_view>& choices) const;
  /// Reads the parameters `offset` and `limit`.
  Page page(std::size_t default_limit = Page::everything().limit) const;
};

/// Returns the last part of a working folder's path.
std::string_view project_name(std::string_view cwd);

/// Returns the agent that the parameter `agent` names, or an empty name, which stands for all agents.
std::string_view agent_parameter(const Parameters& parameters);

/// True if `wanted` is the whole path of `folder`, or its last names in any letter case, such as "api" or
/// "work/api".
bool names_folder(std::string_view wanted, std::string_view folder);

/// Filters sessions by the parameters `agent`, `project` and `exactProject`. `project` is any part of the
/// working folder's path, and `exactProject` names the project's folder.
class SessionFilter {
 public:
  explicit SessionFilter(const Parameters& parameters);
  bool accepts(const SessionMetadata& metadata) const;

 private:
  std::string_view agent_;
  std::string project_;
  std::string exact_project_;
};

/// Filters days by the parameters `since`, `until` and `timezone`. The first and the last day are included.
/// A day may also be given as "today", "yesterday" or an age such as "7d".
struct DayFilter {
  TimeZone zone;
  std::optional<Day> since;
  std::optional<Day> until;
  /// It is set if `since` is an age, for what is dated more exactly than by its day.
  std::optional<Time> since_time;

  explicit DayFilter(const Parameters& parameters);
  bool accepts(Day day) const { return (!since || day >= *since) && (!until || day <= *until); }
};

}  // namespace wi
