#include "agents/dsh/workspace_list.h"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <system_error>
#include <utility>

#include "agents/common/json_lines.h"
#include "base/fs/atomic_write.h"
#include "base/fs/lines.h"
#include "base/json.h"
#include "base/limits.h"

namespace wi::dsh {
namespace {

using WorkspaceJson = nlohmann::ordered_json;

/// DSH refuses to start on a list that breaks its rules, so only the version whose rules we know is changed.
constexpr int kKnownListVersion = 2;

struct HeaderSink final : LineSink {
  void line(std::string_view text, std::uint64_t offset) override {
    if (is_blank(text) || std::exchange(has_read_first_line, true)) return;
    JsonLineReader().read(text, offset, [&](fields::Object& header) {
      if (fields::optional_text(header, "origin") == "subagent") return;
      id = fields::text_or_empty(header, "id");
      cwd = fields::text_or_empty(header, "cwd");
    });
  }
  void damage(Warning /*warning*/) override {}
  bool wants_more() const override { return !has_read_first_line; }

  bool has_read_first_line = false;
  std::string id;
  std::string cwd;
};

/// Returns the working folders by session id. Subagents and sessions without a folder are in no workspace.
std::map<std::string, std::string> folders_of_sessions(std::span<const Path> logs) {
  std::map<std::string, std::string> folders;
  for (const Path& log : logs) {
    HeaderSink header;
    read_lines(InputFile(log), compression_of(log), {}, header);
    if (!header.id.empty() && !header.cwd.empty()) folders.emplace(header.id, header.cwd);
  }
  return folders;
}

/// Returns the ids of the sessions that no workspace can take.
std::set<std::string> insert_sessions(WorkspaceJson& workspaces, std::map<std::string, std::string> folders) {
  std::map<Path, WorkspaceJson*> lists_by_folder;
  for (WorkspaceJson& workspace : workspaces) {
    lists_by_folder[Path(workspace.at("path").get<std::string>())] = &workspace.at("sessionIds");
    // A session that two workspaces list would stop DSH from starting.
    for (const WorkspaceJson& id : workspace.at("sessionIds")) folders.erase(id.get<std::string>());
  }
  std::set<std::string> ungrouped;
  for (const auto& [id, cwd] : folders) {
    const std::optional<Path> folder = is_remote(cwd) ? std::nullopt : canonical_folder(cwd);
    const auto list = folder ? lists_by_folder.find(*folder) : lists_by_folder.end();
    if (list == lists_by_folder.end()) {
      ungrouped.insert(id);
    } else {
      list->second->insert(list->second->begin(), WorkspaceJson(id));
    }
  }
  return ungrouped;
}

std::vector<Warning> update_list(const DirEntryHandle& file,
                                 const std::map<std::string, std::string>& folders) {
  const std::optional<std::string> text = read_text_file(file);
  if (!text || folders.empty()) return {};
  if (nests_deeper_than(*text, limits::kJsonDepth)) throw std::runtime_error("it nests too deeply");
  const WorkspaceJson before = WorkspaceJson::parse(*text);
  if (before.at("unit").at("version") != kKnownListVersion)
    throw std::runtime_error("its format is a new one");
  // DSH has yet to group its sessions for the first time, and will then include these.
  if (before.at("global").is_null() || before.at("global").at("initialized") != true) return {};

  WorkspaceJson after = before;
  const std::set<std::string> ungrouped = insert_sessions(after.at("tables").at("workspaces"), folders);
  if (after != before && !FileChange{file.path(), text, after.dump(2) + '\n'}.apply_at(file))
    throw std::runtime_error("DSH changed it meanwhile");

  std::vector<Warning> warnings;
  warnings.reserve(ungrouped.size() + 1);
  for (const std::string& id : ungrouped) {
    warnings.push_back(
        {"not-in-workspace",
         fmt::format("DSH has no workspace for {}, so it shows {} as Ungrouped.", folders.at(id), id)});
  }
  if (ungrouped.size() < folders.size()) {
    warnings.push_back(
        {"restart-agent",
         "If DSH is running and shows a restored session as Ungrouped, restart it before you begin "
         "another session. It reads its list of workspaces only when it starts."});
  }
  return warnings;
}

}  // namespace

std::vector<Warning> add_to_workspaces(const Path& home, std::span<const Path> logs) {
  const Path folder = home / "storages";
  const auto failure = [&](std::string_view reason) {
    return std::vector<Warning>{
        {"not-in-workspace",
         fmt::format("DSH may show restored sessions as Ungrouped, since {} was not changed: {}.",
                     (folder / "workspace.json").string(), reason)}};
  };
  try {
    const std::optional<DirEntryHandle> file = DirEntryHandle::find(folder, "workspace.json");
    return file ? update_list(*file, folders_of_sessions(logs)) : std::vector<Warning>();
  } catch (const WorkspaceJson::exception&) {
    return failure("it is not a list of workspaces");
  } catch (const std::runtime_error& error) {
    return failure(error.what());
  }
}

}  // namespace wi::dsh
