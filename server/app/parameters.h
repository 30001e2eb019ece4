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

/// A route's query or a command's options, so that both are read by the same code. All that reads a value
/// throws `bad-parameter`.
struct Parameters {
  std::multimap<std::string, std::string> values;

  /// Replaces all the values of `name` with this one.
  void set(const std::string& name, std::string value);

  /// Empty when it is missing or blank.
  std::optional<std::string> text(const std::string& name) const;
  std::vector<std::string> all(const std::string& name) const;
  /// For what people write, and is kept: those that are not blank, each in UTF-8 and within the limit.
  std::vector<std::string> notes(const std::string& name) const;
  /// The first of those, or an empty text.
  std::string note(const std::string& name) const;
  std::string required_note(const std::string& name) const;
  std::size_t count(const std::string& name, std::size_t fallback) const;
  bool flag(const std::string& name, bool fallback) const;
  /// The index of the choice that was given, in any letter case.
  std::optional<std::size_t> choice(const std::string& name,
                                    const std::vector<std::string_view>& choices) const;
  /// From `offset` and `limit`.
  Page page(std::size_t default_limit = Page::everything().limit) const;
};

/// The last part of a working folder.
std::string_view project_name(std::string_view cwd);

/// From `agent`. Empty for all of them.
std::string_view agent_in(const Parameters& parameters);

/// From `agent`, and from `project`, which is any part of the working folder.
class SessionFilter {
 public:
  explicit SessionFilter(const Parameters& parameters);
  bool accepts(const SessionMetadata& metadata) const;

 private:
  std::string_view agent_;
  std::string project_;
};

/// From `since`, `until` and `timezone`. Both days are included.
struct DayFilter {
  TimeZone zone;
  std::optional<Day> since;
  std::optional<Day> until;

  explicit DayFilter(const Parameters& parameters);
  bool accepts(Day day) const { return (!since || day >= *since) && (!until || day <= *until); }
};

}  // namespace wi
