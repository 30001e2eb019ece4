#include "features/usage/projects.h"

#include <algorithm>
#include <vector>

#include "base/text/text.h"

namespace wi::usage {
namespace {

/// Returns the last `count` parts of a path, or all of it if it has no more.
std::string_view last_parts(std::string_view folder, std::size_t count) {
  const std::string_view path = folder.substr(0, folder.find_last_not_of("/\\") + 1);
  std::size_t start = path.size();
  for (; count > 0 && start != 0 && start != std::string_view::npos; --count)
    start = path.find_last_of("/\\", start - 1);
  return count > 0 || start == std::string_view::npos ? folder : path.substr(start + 1);
}

}  // namespace

std::map<std::string, std::string> project_names(std::span<const LoggedCalls> calls_by_log) {
  std::map<std::string, std::string> names;
  for (const LoggedCalls& log : calls_by_log) names.emplace(log.metadata.project_folder, "");
  names.erase("");

  std::vector<std::string_view> unnamed;
  unnamed.reserve(names.size());
  for (const auto& [folder, name] : names) unnamed.push_back(folder);
  for (std::size_t parts = 1; !unnamed.empty(); ++parts) {
    std::map<std::string, int> uses;
    for (const std::string_view folder : unnamed) ++uses[fold_case(last_parts(folder, parts))];
    std::erase_if(unnamed, [&](std::string_view folder) {
      const std::string_view name = last_parts(folder, parts);
      if (uses[fold_case(name)] > 1 && name != folder) return false;
      names[std::string(folder)] = name;
      return true;
    });
  }
  return names;
}

Json projects_json(Service& service) {
  const std::shared_ptr<History> history = service.history();
  const std::map<std::string, std::string> names = project_names(history->all_sessions().calls_by_log());
  std::vector<std::pair<std::string, std::string>> projects(names.begin(), names.end());
  std::ranges::sort(projects, natural_less, &std::pair<std::string, std::string>::second);
  const auto project_json = [](const auto& project) {
    return Json::object({{"folder", project.first}, {"name", project.second}});
  };
  return Json::object({{"projects", Json::array(projects, project_json)}});
}

}  // namespace wi::usage
