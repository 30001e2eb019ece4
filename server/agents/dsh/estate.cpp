#include "agents/dsh/estate.h"

#include <algorithm>
#include <utility>

#include "agents/dsh/layout.h"

namespace wi::dsh {
namespace {

class DshEstate final : public Estate {
 public:
  DshEstate(Path home, Path sessions) : home_(std::move(home)), sessions_(std::move(sessions)) {}

  std::vector<Root> roots() const override {
    using enum Category;
    return {{"sessions",
             sessions_,
             {
                 {"[!.]*/{id}/", Sessions},
                 {"[!.]*/*/session*.jsonl", Sessions, Mark::Log},
                 {"[!.]*/*/session*.jsonl.zstd", Sessions, Mark::Log},
                 {"[!.]*/*/*.tmp", Cache, Mark::BeingWritten},
             }},
            {"home",
             home_,
             {
                 {"attachments/v1/objects/", Attachments},
                 {"attachments/v1/file-objects/", Attachments},
                 {"attachments/v1/files/", Attachments},
                 {"attachments/v1/tmp/", Cache, Mark::BeingWritten},
                 {"attachments/v1/request-images/", Cache},
                 {"cache/attachments/", Cache},
                 {"storages/session_projcache.json", Cache},
                 {"storages/session_projcache/", Cache},
             }}};
  }

  std::string id_from_name(std::string_view name) const override { return unescape_id(name); }

  bool is_superseded(std::string_view name, std::span<const FolderEntry> siblings) const override {
    const std::optional<std::int64_t> version = format_version_of(name);
    return version && std::ranges::any_of(siblings, [&](const FolderEntry& sibling) {
             return format_version_of(sibling.name) > version;
           });
  }

  /// DSH refuses a folder that has both compressed and plain logs.
  bool may_lie_beside(const Path& log, const Path& other_log) const override {
    return log.extension() == other_log.extension();
  }

 private:
  Path home_;
  Path sessions_;
};

}  // namespace

std::unique_ptr<const Estate> create_estate(const Path& home, const Path& log_folder) {
  return std::make_unique<DshEstate>(home, log_folder);
}

}  // namespace wi::dsh
