#include <algorithm>
#include <utility>

#include "agents/dsh/agent.h"
#include "agents/dsh/file_names.h"
#include "agents/dsh/workspace_list.h"

namespace wi::dsh {
namespace {

class DshStorageLayout final : public StorageLayout {
 public:
  DshStorageLayout(Path home, Path sessions) : home_(std::move(home)), sessions_(std::move(sessions)) {}

  std::vector<StorageRoot> roots() const override {
    using enum StorageCategory;
    return {{"sessions",
             sessions_,
             {
                 {"[!.]*/{id}/", Sessions},
                 {"[!.]*/*/session*.jsonl", Sessions, FileRole::Log},
                 {"[!.]*/*/session*.jsonl.zstd", Sessions, FileRole::Log},
                 {"[!.]*/*/*.tmp", Cache, FileRole::BeingWritten},
             }},
            {"home",
             home_,
             {
                 {"attachments/v1/objects/", Attachments},
                 {"attachments/v1/file-objects/", Attachments},
                 {"attachments/v1/files/", Attachments},
                 {"attachments/v1/tmp/", Cache, FileRole::BeingWritten},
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
  bool can_coexist(const Path& log, const Path& other_log) const override {
    return log.extension() == other_log.extension();
  }

  /// Early releases take no lock, and testing the lock of a later one could make its resume fail.
  std::optional<Warning> unseen_open_warning() const override {
    return Warning{
        "may-be-open",
        "Without the plugin, nothing shows which sessions DSH has open. If you have viewed one of these "
        "since DSH started, restart DSH before you type in it again, or what you type will be lost."};
  }

  std::vector<Warning> register_restored(std::span<const Path> logs) const override {
    return add_to_workspaces(home_, logs);
  }

 private:
  Path home_;
  Path sessions_;
};

}  // namespace

std::unique_ptr<const StorageLayout> create_storage_layout(const Path& home, const Path& sessions) {
  return std::make_unique<DshStorageLayout>(home, sessions);
}

}  // namespace wi::dsh
