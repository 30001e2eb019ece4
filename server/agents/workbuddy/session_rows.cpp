#include "agents/workbuddy/session_rows.h"

#include <algorithm>
#include <utility>

#include "agents/json_lines.h"
#include "agents/workbuddy/app_database.h"
#include "agents/workbuddy/line.h"
#include "base/text.h"
#include "session/event.h"

namespace wi::workbuddy {
namespace {

SessionRow from_old_store(const Record& record) {
  SessionRow row;
  const bool is_whole = read_json_text(record.text("value"), [&](fields::Object& object) {
    fields::for_each_field(object, [&](std::string_view key, fields::Value value) {
      if (key == "conversationId") row.id = fields::text_of(value);
      if (key == "title") row.title = fields::text_of(value);
      if (key == "status") row.status = fields::text_of(value);
      if (key == "cwd") row.cwd = fields::text_of(value);
      if (key == "createdAt") row.created_at = time_in(value);
      if (key == "updatedAt") row.updated_at = time_in(value);
    });
  });
  return is_whole ? row : SessionRow{};
}

SessionRow from_new_store(const Record& record) {
  const std::string custom_title = record.text("custom_title");
  return {.id = record.text("id"),
          .title = trim(custom_title).empty() ? record.text("title") : custom_title,
          .status = record.text("status"),
          .cwd = record.text("cwd"),
          .model = record.text("model"),
          .created_at = record.count("created_at"),
          .updated_at = record.count("updated_at"),
          .is_deleted = is_marked_deleted(record)};
}

}  // namespace

bool SessionRow::is_working() const {
  const std::string word = ascii_lowercase(status);
  return word == "working" || word == "running";
}

std::optional<SessionRow> interpret(const Record& record) {
  SessionRow row = record.store == kOldStore ? from_old_store(record) : from_new_store(record);
  row.title = excerpt(row.title, kTitleGraphemes);
  return row.id.empty() ? std::nullopt : std::optional(std::move(row));
}

std::vector<Record> read_session_records(const Path& store) {
  return store.filename() == kOldStore ? read_table(store, "ItemTable", "key GLOB 'session:*'")
                                       : read_table(store, "sessions");
}

const SessionRow* SessionRows::Snapshot::find(const std::string& id) const {
  const auto stored = by_id.find(id);
  return stored == by_id.end() ? nullptr : &stored->second.row;
}

std::shared_ptr<const SessionRows::Snapshot> SessionRows::current() {
  const std::scoped_lock lock(mutex_);
  if (snapshot_ && std::ranges::none_of(snapshot_->probes, &ChangeProbe::may_have_changed)) return snapshot_;

  Snapshot fresh;
  for (const Path& store : stores_) {
    fresh.probes.emplace_back(store);
    fresh.probes.emplace_back(store.native() + "-wal");
    try {
      for (const Record& record : read_session_records(store)) {
        if (const std::optional<SessionRow> row = interpret(record))
          fresh.by_id.emplace(row->id, Stored{*row, store});
      }
    } catch (const Error& error) {
      fresh.warnings.push_back({error.code(), error.what()});
    }
  }
  snapshot_ = std::make_shared<const Snapshot>(std::move(fresh));
  return snapshot_;
}

}  // namespace wi::workbuddy
