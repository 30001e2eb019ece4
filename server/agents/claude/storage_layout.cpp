#include <utility>

#include "agents/claude/agent.h"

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
                 {"debug/", DiagnosticLogs},
             }}};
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
