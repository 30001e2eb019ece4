#include "agents/codex/estate.h"

#include <utility>

#include "agents/codex/thread_names.h"
#include "base/json.h"
#include "base/new_file.h"

namespace wi::codex {
namespace {

class CodexEstate final : public Estate {
 public:
  CodexEstate(Path home, Path sessions) : home_(std::move(home)), sessions_(std::move(sessions)) {}

  std::vector<Root> roots() const override {
    using enum Category;
    return {{"sessions",
             sessions_,
             {
                 {R"(*/*/*/rollout-????-??-??T??-??-??-{id}.jsonl*)", Sessions, Mark::Log},
                 {R"(rollout-????-??-??T??-??-??-{id}.jsonl*)", Sessions, Mark::Log},
             }},
            {"home",
             home_,
             {
                 {R"(archived_sessions/rollout-????-??-??T??-??-??-{id}.jsonl*)", Sessions, Mark::Log},
                 {"log/", Logs},
             }}};
  }

  /// Codex only ever appends to that file, and so do we.
  std::vector<Record> records() const override {
    std::vector<Record> records;
    for (const auto& [id, thread] : read_thread_names(home_)) {
      records.push_back({kThreadNamesFile,
                         id,
                         {{"thread_name", thread.name}, {"updated_at", thread.updated_at}},
                         /*is_removable=*/false});
    }
    return records;
  }

  bool is_valid(const Record& record) const override { return record.store == kThreadNamesFile; }

  std::optional<std::string> put_record(const Record& record) const override {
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

std::unique_ptr<const Estate> create_estate(const Path& home, const Path& log_folder) {
  return std::make_unique<CodexEstate>(home, log_folder);
}

}  // namespace wi::codex
