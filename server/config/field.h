#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "config/settings.h"

namespace wi {

Error bad_config(const Path& file, std::string_view problem);

/// One key's value in a config file, read as the type that its setting has. Each method throws the Error
/// `bad-config` if it is of another, saying what is `allowed`.
struct ConfigField {
  const Path& file;
  std::string key;
  const nlohmann::json& value;

  [[noreturn]] void reject(std::string_view allowed) const;

  ConfigField member(const std::string& name, const nlohmann::json& member_value) const;
  bool flag() const;
  int whole_number(IntegerRange range) const;
  /// A lone text counts as a list of one.
  std::vector<std::string> texts(std::string_view allowed) const;
  std::vector<Path> folders(std::string_view allowed) const;
  Path folder() const;
  std::map<std::string, Path> folders_by_agent() const;
};

}  // namespace wi
