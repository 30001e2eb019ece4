#include <utility>

#include "agents/claude/agent.h"
#include "agents/common/json_lines.h"

namespace wi::claude {
namespace {

class ClaudeStorageLayout final : public StorageLayout {
 public:
  ClaudeStorageLayout(Path home, Path projects) : home_(std::move(home)), projects_(std::move(projects)) {}

  std::vector<StorageRoot> roots() const override {
    using enum StorageCategory;
    return {{"projects",
             projects_,
             {
                 {"*/{id}.jsonl", Sessions, FileRole::Log},
                 {"*/{id}.orphaned-*.jsonl", Sessions},
                 {"*/{id}.jsonl.superseded-*", Sessions},
                 {"*/{id}/", Sessions},
                 {"*/*/tool-results/", Artifacts, FileRole::NamedByLog},
                 {"*/memory/", Other},
             }},
            {"home",
             home_,
             {
                 {"file-history/{id}/", Artifacts},
                 {"session-env/{id}/", Artifacts},
                 {"todos/{id}-agent-*.json", Artifacts},
                 {"uploads/{id}/", Artifacts, FileRole::NamedByLog},
                 {"image-cache/{id}/", Artifacts, FileRole::NamedByLog},
                 {"dev-mods/{id}/", Artifacts, FileRole::OnlyWithSession},
                 // A list of tasks that several sessions share has a name that the user chose.
                 {"tasks/{id}/", Artifacts, FileRole::OnlyIfSessionExists},
                 {"debug/", DiagnosticLogs},
             }}};
  }

  std::optional<std::int64_t> retention_days() const override {
    constexpr std::int64_t kDefaultDays = 30;
    std::optional<std::int64_t> days;
    read_json_file(home_ / "settings.json", [&](fields::Object& settings) {
      days = fields::optional_count(settings, "cleanupPeriodDays");
    });
    return days.value_or(kDefaultDays);
  }

 private:
  Path home_;
  Path projects_;
};

}  // namespace

std::unique_ptr<const StorageLayout> create_storage_layout(const Path& home, const Path& projects) {
  return std::make_unique<ClaudeStorageLayout>(home, projects);
}

}  // namespace wi::claude
