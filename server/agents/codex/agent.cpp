#include "agents/codex/agent.h"

#include <map>
#include <mutex>
#include <utility>

#include "agents/codex/thread_names.h"
#include "agents/common/json_lines.h"
#include "base/fs/folder.h"

namespace wi::codex {
namespace {

/// Caches the thread names, and reads them again when their file changes.
class ThreadNameCache {
 public:
  explicit ThreadNameCache(Path home) : home_(std::move(home)) {}

  std::optional<std::string> name_of(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    if (!probe_ || probe_->may_have_changed()) {
      probe_.emplace(home_ / kThreadNamesFile);
      names_ = read_thread_names(home_);
    }
    const auto named = names_.find(id);
    return named == names_.end() || named->second.name.empty() ? std::nullopt
                                                               : std::optional(named->second.name);
  }

 private:
  Path home_;
  std::mutex mutex_;
  std::optional<ChangeProbe> probe_;
  std::map<std::string, ThreadName> names_;
};

constexpr std::string_view kPrefix = "rollout-";
constexpr std::string_view kCompressed = ".zst";

/// Returns the id in a name such as "rollout-2026-03-01T14-05-00-<id>.jsonl", which may end in ".zst".
std::optional<std::string> id_in(std::string_view name) {
  constexpr std::string_view kEnding = ".jsonl";
  constexpr std::size_t kIdStart = std::string_view("rollout-2026-03-01T14-05-00-").size();
  if (name.ends_with(kCompressed)) name.remove_suffix(kCompressed.size());
  if (!name.starts_with(kPrefix) || !name.ends_with(kEnding)) return std::nullopt;
  name.remove_suffix(kEnding.size());
  return std::string(name.size() > kIdStart ? name.substr(kIdStart) : name);
}

void add_logs(const std::string& folder, int levels_left, LogSearch& search) {
  search.probes.emplace_back(folder);
  for (const FolderEntry& entry : entries_of(folder)) {
    const std::string path = folder + '/' + entry.name;
    const std::optional<std::string> id = id_in(entry.name);
    if (!id && entry.kind != FileKind::Regular && levels_left > 0) add_logs(path, levels_left - 1, search);
    // While a log is being compressed, both forms of it exist.
    const bool has_uncompressed_copy =
        path.ends_with(kCompressed) && status_of(path.substr(0, path.size() - kCompressed.size()));
    if (id && !has_uncompressed_copy) search.logs.push_back({*id, path});
  }
}

AgentTraits agent_traits() {
  return {
      .may_log_be_empty = true,
      .may_assume_window = true,
      .workspace_folder = ".codex",
      .memory_paths = {"AGENTS.md"},
      .hook_files = {"hooks.json", ".codex/hooks.json", ".codex/hooks.json", /*can_end_turn=*/false,
                     "Codex runs a hook only once you have approved it there."},
      .blind_spots = {
          {"tool-schemas", "The log does not hold the tool schemas."},
          {"fork-history", "A newer build's fork does not hold what came before it: that is in its parent."},
          {"no-threshold", "The log does not say when it will compact."},
      }};
}

class CodexAgent final : public Agent {
 public:
  CodexAgent(const Path& home, Path sessions)
      : Agent(kName, agent_traits(), home, std::move(sessions)), names_(home) {}

  LogSearch find_logs() const override {
    LogSearch search;
    add_logs(log_folder(), 3, search);
    add_logs(archive(), 0, search);
    return search;
  }

  std::unique_ptr<Decoder> decoder(const Path& /*log*/, const std::string& saved,
                                   ReadDepth /*depth*/) const override {
    return create_decoder(saved);
  }

  std::optional<std::string> title_of(const std::string& id) const override { return names_.name_of(id); }

  std::set<std::string> archived_sessions() const override {
    std::set<std::string> ids;
    for (const FolderEntry& entry : entries_of(archive())) ids.insert(id_in(entry.name).value_or(""));
    return ids;
  }

  std::unique_ptr<const StorageLayout> storage_layout() const override {
    return create_storage_layout(home(), log_folder());
  }

  std::vector<Path> credential_files() const override {
    return {home() / "auth.json", home() / ".credentials.json"};
  }

 private:
  Path archive() const { return home() / "archived_sessions"; }

  mutable ThreadNameCache names_;
};

}  // namespace

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths) {
  return std::make_shared<CodexAgent>(paths.home, paths.log_folder.value_or(paths.home / "sessions"));
}

std::shared_ptr<const Agent> create_agent_for_log(const Path& log, std::string_view first_bytes) {
  const bool has_meta = first_bytes.substr(0, 200).find(R"("session_meta")") != std::string_view::npos;
  if (!has_meta && !id_in(log.filename().native())) return nullptr;

  Path folder = log;
  while (folder.has_relative_path() && !folder.filename().native().ends_with("sessions"))
    folder = folder.parent_path();
  // A file has nothing beneath it, so `log` acts as a home without sessions.
  return create_agent({folder.has_relative_path() ? folder.parent_path() : log, std::nullopt});
}

}  // namespace wi::codex
