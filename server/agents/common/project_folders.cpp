#include "agents/common/project_folders.h"

#include <algorithm>
#include <iterator>

#include "base/fs/folder.h"
#include "base/process/platform.h"
#include "base/process/threads.h"
#include "base/text/text.h"

namespace wi {
namespace {

constexpr std::string_view kLogEnding = ".jsonl";
/// Some builds group subagents in further folders.
constexpr int kSubagentLevels = 2;

void add_if_log(const std::string& folder, const FolderEntry& entry, LogSearch& search) {
  if (entry.kind == FileKind::Folder || !entry.name.ends_with(kLogEnding)) return;
  search.logs.push_back(
      {entry.name.substr(0, entry.name.size() - kLogEnding.size()), folder + '/' + entry.name});
}

void add_subagents(const std::string& folder, std::string_view prefix, int levels_left, LogSearch& search) {
  for (const FolderEntry& entry : entries_of(folder)) {
    if (entry.name.starts_with(prefix)) add_if_log(folder, entry, search);
    if (entry.kind == FileKind::Folder && levels_left > 0)
      add_subagents(folder + '/' + entry.name, prefix, levels_left - 1, search);
  }
}

LogSearch search_project(const std::string& folder, std::string_view subagent_prefix) {
  LogSearch search;
  search.probes.emplace_back(folder);
  for (const FolderEntry& entry : entries_of(folder)) {
    add_if_log(folder, entry, search);
    if (entry.kind == FileKind::Folder)
      add_subagents(folder + '/' + entry.name + "/subagents", subagent_prefix, kSubagentLevels, search);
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
  }
  return search;
}

Path subagent_folder_of(const Path& log) {
  return log.parent_path() / log.stem() / "subagents";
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
