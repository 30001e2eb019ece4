#include "agents/common/project_folders.h"

#include <algorithm>
#include <iterator>

#include "agents/common/copied_files.h"
#include "base/fs/folder.h"
#include "base/process/platform.h"
#include "base/process/threads.h"
#include "base/text/text.h"

namespace wi {
namespace {

constexpr std::string_view kLogEnding = ".jsonl";
/// Some builds group subagents in further folders.
constexpr int kSubagentLevels = 2;

bool is_set_aside(std::string_view name) {
  return name.find(".orphaned-") != std::string_view::npos ||
         name.find(".jsonl.superseded-") != std::string_view::npos;
}

std::string id_in_name(const std::string& folder, const std::string& name) {
  if (is_set_aside(name)) return name.substr(0, std::min(name.find(".orphaned-"), name.find(kLogEnding)));
  const std::string original = original_of_copy(folder, name).value_or(name);
  return original.substr(0, original.rfind('.'));
}

void add_if_log(const std::string& folder, const FolderEntry& entry, LogSearch& search) {
  // On a disk that cannot hold a file's attributes, macOS puts them into a "._" file beside it.
  if (entry.kind == FileKind::Folder || entry.name.starts_with("._")) return;
  const bool is_aside = is_set_aside(entry.name);
  if (is_aside || entry.name.ends_with(kLogEnding))
    search.logs.push_back({id_in_name(folder, entry.name), folder + '/' + entry.name, is_aside});
}

void add_subagents(const std::string& parent_id, const std::string& folder, std::string_view prefix,
                   int levels_left, LogSearch& search) {
  search.subagent_folders.emplace_back(parent_id, folder);
  for (const FolderEntry& entry : entries_of(folder)) {
    if (entry.name.starts_with(prefix)) add_if_log(folder, entry, search);
    if (entry.kind == FileKind::Folder && levels_left > 0)
      add_subagents(parent_id, folder + '/' + entry.name, prefix, levels_left - 1, search);
  }
}

LogSearch search_project(const std::string& folder, std::string_view subagent_prefix) {
  LogSearch search;
  search.probes.emplace_back(folder);
  for (const FolderEntry& entry : entries_of(folder)) {
    add_if_log(folder, entry, search);
    if (entry.kind == FileKind::Folder)
      add_subagents(entry.name, folder + '/' + entry.name + "/subagents", subagent_prefix, kSubagentLevels,
                    search);
  }
  return search;
}

}  // namespace

LogSearch search_project_folders(const Path& projects, std::string_view subagent_prefix) {
  LogSearch search;
  search.probes.emplace_back(projects);
  const std::vector<FolderEntry> folders = entries_of(projects);
  std::vector<LogSearch> found(folders.size());
  for_each_in_parallel(folders.size(), [&](std::size_t index) {
    if (folders[index].kind != FileKind::Regular)
      found[index] = search_project(projects / folders[index].name, subagent_prefix);
  });
  for (LogSearch& each : found) {
    std::ranges::move(each.logs, std::back_inserter(search.logs));
    std::ranges::move(each.probes, std::back_inserter(search.probes));
    std::ranges::move(each.subagent_folders, std::back_inserter(search.subagent_folders));
  }
  return search;
}

std::string id_from_path(const Path& log) {
  return id_in_name(log.parent_path(), log.filename());
}

std::string parent_id_from_path(const Path& log) {
  Path folder = log.parent_path();
  for (int level = 0; level <= kSubagentLevels; ++level, folder = folder.parent_path()) {
    if (folder.filename() == "subagents") return folder.parent_path().filename();
  }
  return "";
}

Path enclosing_projects_folder(const Path& log) {
  Path projects = log;
  while (projects.has_relative_path() && projects.filename() != "projects") projects = projects.parent_path();
  return projects.has_relative_path() ? projects : log;
}

std::vector<Path> live_process_files(const Path& home) {
  std::vector<Path> files;
  for (const FolderEntry& entry : entries_of(home / "sessions")) {
    const Path file = home / "sessions" / entry.name;
    const auto process = static_cast<std::int64_t>(parse_count(file.stem().native()).value_or(0));
    if (file.extension() == ".json" && platform::is_process_alive(process)) files.push_back(file);
  }
  return files;
}

}  // namespace wi
