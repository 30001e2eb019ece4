#include "agents/codex/agent.h"

#include <map>
#include <mutex>
#include <utility>

#include "agents/codex/edits.h"
#include "agents/codex/rollout_file.h"
#include "agents/codex/thread_files.h"
#include "agents/codex/thread_names.h"
#include "agents/storage_layout.h"
#include "base/fs/dir_entry_handle.h"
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

AgentTraits agent_traits() {
  AgentTraits traits{
      .program = "codex",
      .may_log_be_empty = true,
      .may_assume_window = true,
      .may_last_line_lack_end = true,
      .probes_notice_new_sources = true,
      .workspace_folder = ".codex",
      .memory_paths = {"AGENTS.md"},
      .hook_files = {"hooks.json", ".codex/hooks.json", ".codex/hooks.json",
                     /*can_end_turn=*/false, "Codex runs a hook only once you have approved it there."},
      .blind_spots = {
          {"tool-schemas", "The log does not hold the tool schemas."},
          {"fork-history", "A newer build's fork does not hold what came before it: that is in its parent."},
          {"no-threshold", "The log does not say when it will compact."},
      }};
  traits.hook_files.abrupt_endings.push_back(HookEvent::Interrupt);
  return traits;
}

class CodexAgent final : public Agent {
 public:
  CodexAgent(const Path& home, const Path& sessions)
      : Agent(kName, agent_traits(), home, sessions), files_(home, sessions), names_(home) {}

  LogSearch find_logs() const override { return files_.search(); }

  std::vector<std::string> earlier_sources(const std::string& log) const override {
    return files_.files_before(log);
  }

  std::optional<Path> current_log(const Path& log) const override {
    return status_of(log) ? std::optional<Path>(files_.live_file(log)) : std::nullopt;
  }

  std::vector<FileEdit> edits_of_call(const event::ToolCalled& called, const event::ToolReturned& returned,
                                      std::string_view /*result_line*/) const override {
    return codex::edits_of_call(called, returned);
  }

  ReportedEdits edits_reported_in(std::string_view line) const override {
    return codex::edits_reported_in(line);
  }

  std::unique_ptr<Decoder> decoder(const Path& /*log*/, const std::string& saved,
                                   ReadDepth depth) const override {
    return create_decoder(saved, depth);
  }

  std::vector<std::string> resume_words(const std::string& id) const override {
    return {"codex", "resume", id};
  }

  std::optional<std::string> title_of(const std::string& id) const override { return names_.name_of(id); }

  /// Only a lock that was left behind is evidence, since older builds take none.
  bool is_known_to_be_closed(const std::string& id) const override {
    return is_plain_name(id) && status_of(writer_lock_of(home(), id)) && !storage_layout()->is_locked(id);
  }

  std::set<std::string> archived_sessions() const override {
    std::set<std::string> ids;
    for (const FolderEntry& entry : entries_of(files_.archive_folder())) {
      if (std::optional<RolloutName> name = parse_rollout_name(entry.name))
        ids.insert(std::move(name->thread_id));
    }
    return ids;
  }

  std::unique_ptr<const StorageLayout> storage_layout() const override {
    return create_storage_layout(home(), log_folder());
  }

  std::vector<Path> credential_files() const override {
    return {home() / "auth.json", home() / ".credentials.json"};
  }

 private:
  mutable ThreadFiles files_;
  mutable ThreadNameCache names_;
};

}  // namespace

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths) {
  return std::make_shared<CodexAgent>(paths.home, paths.log_folder.value_or(paths.home / "sessions"));
}

std::shared_ptr<const Agent> create_agent_for_log(const Path& log, std::string_view first_bytes) {
  const bool has_meta = first_bytes.substr(0, 200).find(R"("session_meta")") != std::string_view::npos;
  if (!has_meta && !parse_rollout_name(log.filename().native())) return nullptr;

  Path folder = log;
  while (folder.has_relative_path() && !folder.filename().native().ends_with("sessions"))
    folder = folder.parent_path();
  // A file has nothing beneath it, so `log` acts as a home without sessions.
  return create_agent({folder.has_relative_path() ? folder.parent_path() : log, std::nullopt});
}

}  // namespace wi::codex
