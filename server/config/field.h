#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "config/settings.h"

namespace wi {

/// Returns the error `bad-config`, with the file's path before `problem`.
Error bad_config(const Path& file, std::string_view problem);

/// One key's value in a config file. Each method reads it as one type, and throws `bad-config` if it has
/// another. `allowed` tells the user what the value should be.
struct ConfigField {
  const Path& file;
  std::string key;
  const nlohmann::json& value;

  [[noreturn]] void reject(std::string_view allowed) const;

  ConfigField member(const std::string& name, const nlohmann::json& member_value) const;
  bool flag() const;
  int whole_number(IntegerRange range) const;
  /// A single text counts as a list of one.
  std::vector<std::string> texts(std::string_view allowed) const;
  std::vector<Path> folders(std::string_view allowed) const;
  Path folder() const;
  std::map<std::string, Path> folders_by_agent() const;
};

}  // namespace wi
