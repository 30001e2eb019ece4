#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/file.h"
#include "session/prices.h"

namespace wi {

struct IntegerRange {
  int min;
  int max;
};

constexpr IntegerRange kPortRange{0, 65535};
constexpr IntegerRange kEntriesPerDirRange{1, 100000};
constexpr IntegerRange kIdleMinutesRange{1, 525600};

/// The values in force. Paths are absolute.
struct Settings {
  int port = 3090;
  int max_entries_per_dir = 1000;
  std::vector<Path> roots;
  std::vector<std::string> open_command;
  Path state_dir;
  std::map<std::string, Path> session_dirs;  ///< By agent name.
  PriceTable prices;  ///< The user's own, a pattern each, which come before the built-in ones.
  std::vector<std::string> secret_files;
  int idle_minutes = 5;
  WindowTable context_windows;

  static Settings defaults();
  bool operator==(const Settings&) const = default;
};

/// What one source, the file or the command line, has to say.
struct SettingChoices {
  std::optional<int> port;
  std::optional<int> max_entries_per_dir;
  std::vector<Path> roots;
  std::vector<std::string> open_command;
  std::optional<Path> state_dir;
  std::map<std::string, Path> session_dirs;
  std::optional<PriceTable> prices;
  std::optional<std::vector<std::string>> secret_files;
  std::optional<int> idle_minutes;
  std::optional<WindowTable> context_windows;

  /// Roots are added to those of `settings`; all else takes the place of its value.
  Settings applied_to(Settings settings) const;
};

}  // namespace wi
