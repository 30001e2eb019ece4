#include <utility>

#include "agents/codex/agent.h"
#include "agents/codex/thread_names.h"
#include "base/fs/atomic_write.h"
#include "base/json.h"

namespace wi::codex {
namespace {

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

}  // namespace

std::unique_ptr<const StorageLayout> create_storage_layout(const Path& home, const Path& sessions) {
  return std::make_unique<CodexStorageLayout>(home, sessions);
}

}  // namespace wi::codex
