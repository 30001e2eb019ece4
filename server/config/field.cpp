#include "config/field.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "agents/registry.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi {

Error bad_config(const Path& file, std::string_view problem) {
  return {ErrorKind::Failed, "bad-config", fmt::format("{}: {}", file.string(), problem)};
}

ConfigField ConfigField::member(const std::string& name, const nlohmann::json& member_value) const {
  return {file, fmt::format("{}.{}", key, excerpt(name, 60)), member_value};
}

void ConfigField::reject(std::string_view allowed) const {
  throw bad_config(file, fmt::format("\"{}\" must be {}, not {}", key, allowed, excerpt(value.dump(), 60)));
}

bool ConfigField::flag() const {
  if (!value.is_boolean()) reject("true or false");
  return value.get<bool>();
}

int ConfigField::whole_number(IntegerRange range) const {
  const double number = value.is_number() ? value.get<double>() : NAN;
  if (number != std::floor(number) || number < range.min || number > range.max) {
    reject(fmt::format("a whole number from {} to {}", range.min, range.max));
  }
  return static_cast<int>(number);
}

std::vector<std::string> ConfigField::texts(std::string_view allowed) const {
  const auto is_text = [](const nlohmann::json& item) {
    return item.is_string() && item.get_ref<const std::string&>().find('\0') == std::string::npos &&
           !item.get_ref<const std::string&>().empty();
  };
  if (is_text(value)) return {value.get<std::string>()};
  if (!value.is_array() || !std::ranges::all_of(value.get_ref<const nlohmann::json::array_t&>(), is_text))
    reject(allowed);
  return value.get<std::vector<std::string>>();
}

std::vector<Path> ConfigField::folders(std::string_view allowed) const {
  std::vector<Path> paths;
  for (const std::string& typed : texts(allowed)) {
    paths.push_back(platform::absolute_path(typed, file.parent_path()));
  }
  return paths;
}

Path ConfigField::folder() const {
  constexpr std::string_view kAllowed = "a folder's path in quotes";
  if (!value.is_string()) reject(kAllowed);
  return folders(kAllowed).front();
}

std::map<std::string, Path> ConfigField::folders_by_agent() const {
  const std::vector<std::string_view> agents = agent_names();
  const std::string allowed = fmt::format("an object of folders by agent ({})", fmt::join(agents, ", "));
  if (!value.is_object()) reject(allowed);
  std::map<std::string, Path> paths;
  for (const auto& [name, path] : value.items()) {
    const std::string agent = ascii_lowercase(name);
    if (std::ranges::find(agents, agent) == agents.end()) reject(allowed);
    if (!path.is_null()) paths[agent] = member(name, path).folder();
  }
  return paths;
}

}  // namespace wi
