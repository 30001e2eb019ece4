#include "agents/claude/estate.h"

#include <utility>

namespace wi::claude {
namespace {

class ClaudeEstate final : public Estate {
 public:
  ClaudeEstate(Path home, Path projects) : home_(std::move(home)), projects_(std::move(projects)) {}

  std::vector<Root> roots() const override {
    using enum Category;
    return {{"projects",
             projects_,
             {
                 {"*/{id}.jsonl", Sessions, Mark::Log},
                 {"*/{id}/", Sessions},
                 {"*/*/tool-results/", Artifacts, Mark::NamedByLog},
                 {"*/memory/", Other},
             }},
            {"home",
             home_,
             {
                 {"file-history/{id}/", Artifacts},
                 {"session-env/{id}/", Artifacts},
                 {"todos/{id}-agent-*.json", Artifacts},
                 {"debug/", Logs},
             }}};
  }

 private:
  Path home_;
  Path projects_;
};

}  // namespace

std::unique_ptr<const Estate> create_estate(const Path& home, const Path& log_folder) {
  return std::make_unique<ClaudeEstate>(home, log_folder);
}

}  // namespace wi::claude
