#include "agents/codex/agent.h"

#include <map>
#include <mutex>
#include <system_error>
#include <utility>

#include "agents/common/json_lines.h"
#include "base/fs/atomic_write.h"
#include "base/fs/folder.h"
#include "base/fs/lines.h"
#include "base/json.h"

namespace wi::codex {
namespace {

constexpr const char* kThreadNamesFile = "session_index.jsonl";

struct ThreadName {
  std::string name;
  std::string updated_at;
};

struct ThreadNameSink final : LineSink {
  void line(std::string_view text, std::uint64_t offset) override {
    reader.read(text, offset, [&](fields::Object& row) {
      const std::string id = fields::text_or_empty(row, "id");
      names[id] = {fields::text_or_empty(row, "thread_name"), fields::text_or_empty(row, "updated_at")};
    });
  }
  void damage(Warning /*warning*/) override {}

  JsonLineReader reader;
  std::map<std::string, ThreadName> names;
};

/// Returns the names by thread id. A thread is Codex's word for a session, and its last line in the file
/// counts.
std::map<std::string, ThreadName> read_thread_names(const Path& home) {
  try {
    ThreadNameSink lines;
    read_lines(InputFile(home / kThreadNamesFile), Compression::None, {}, lines);
    return std::move(lines.names);
  } catch (const std::system_error&) {
    return {};  // No thread has been named yet.
  }
}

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

class CodexStorageLayout final : public StorageLayout {
 public:
  CodexStorageLayout(Path home, Path sessions) : home_(std::move(home)), sessions_(std::move(sessions)) {}

  std::vector<StorageRoot> roots() const override {
    using enum StorageCategory;
    return {{"sessions",
             sessions_,
             {
                 {R"(*/*/*/rollout-????-??-??T??-??-??-{id}.jsonl*)", Sessions, FileRole::Log},
                 {R"(rollout-????-??-??T??-??-??-{id}.jsonl*)", Sessions, FileRole::Log},
             }},
            {"home",
             home_,
             {
                 {R"(archived_sessions/rollout-????-??-??T??-??-??-{id}.jsonl*)", Sessions, FileRole::Log},
                 {"log/", DiagnosticLogs},
             }}};
  }

  /// Codex only ever appends to its file of thread names, and so do we: no record is removable.
  std::vector<AgentRecord> records() const override {
    std::vector<AgentRecord> records;
    for (const auto& [id, thread] : read_thread_names(home_)) {
      records.push_back({kThreadNamesFile,
                         id,
                         {{"thread_name", thread.name}, {"updated_at", thread.updated_at}},
                         /*is_removable=*/false});
    }
    return records;
  }

  bool is_valid(const AgentRecord& record) const override { return record.store == kThreadNamesFile; }

  std::optional<std::string> restore_record(const AgentRecord& record) const override {
    if (read_thread_names(home_).contains(record.session_id)) return std::string(kAlreadyThere);
    const Json line = Json::object({{"id", record.session_id},
                                    {"thread_name", record.text("thread_name")},
                                    {"updated_at", record.text("updated_at")}});
    create_private_folder(home_);
    append_line(home_ / kThreadNamesFile, line.text());
    return std::nullopt;
  }

 private:
  Path home_;
  Path sessions_;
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
    return std::make_unique<CodexStorageLayout>(home(), log_folder());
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
