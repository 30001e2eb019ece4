#include "agents/workbuddy/app_database.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "agents/common/json_lines.h"
#include "agents/workbuddy/line.h"
#include "base/error.h"
#include "base/text/text.h"
#include "session/event.h"

namespace wi::workbuddy {
namespace {

SessionRow from_old_store(const AgentRecord& record) {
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

SessionRow from_new_store(const AgentRecord& record) {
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

std::vector<AgentRecord> read_table(const Path& file, const std::string& table,
                                    const std::string& condition) {
  std::vector<AgentRecord> rows;
  read_database(file, [&](const SQLite::Database& database) {
    if (!database.tableExists(table)) return;
    SQLite::Statement query(database, fmt::format("SELECT * FROM {} WHERE {}", table, condition));
    rows = records_from(query, file.filename());
  });
  return rows;
}

bool is_marked_deleted(const AgentRecord& row) {
  const AgentRecord::Value& time = row["deleted_at"];
  return time != AgentRecord::Value(nullptr) && time != AgentRecord::Value(std::int64_t{0});
}

bool SessionRow::is_working() const {
  const std::string word = ascii_lowercase(status);
  return word == "working" || word == "running";
}

std::optional<SessionRow> parse_session_row(const AgentRecord& record) {
  SessionRow row = record.store == kOldStore ? from_old_store(record) : from_new_store(record);
  row.title = excerpt(row.title, kTitleGraphemes);
  return row.id.empty() ? std::nullopt : std::optional(std::move(row));
}

std::vector<AgentRecord> read_session_records(const Path& store) {
  return store.filename() == kOldStore ? read_table(store, "ItemTable", "key GLOB 'session:*'")
                                       : read_table(store, "sessions");
}

const SessionRow* SessionRowCache::Snapshot::find(const std::string& id) const {
  const auto stored = by_id.find(id);
  return stored == by_id.end() ? nullptr : &stored->second.row;
}

std::shared_ptr<const SessionRowCache::Snapshot> SessionRowCache::current() {
  const std::scoped_lock lock(mutex_);
  if (snapshot_ && std::ranges::none_of(snapshot_->probes, &ChangeProbe::may_have_changed)) return snapshot_;

  Snapshot fresh;
  for (const Path& store : stores_) {
    fresh.probes.emplace_back(store);
    fresh.probes.emplace_back(store.native() + "-wal");
    try {
      for (const AgentRecord& record : read_session_records(store)) {
        if (const std::optional<SessionRow> row = parse_session_row(record))
          fresh.by_id.emplace(row->id, StoredRow{*row, store});
      }
    } catch (const Error& error) {
      fresh.warnings.push_back({error.code(), error.what()});
    }
  }
  snapshot_ = std::make_shared<const Snapshot>(std::move(fresh));
  return snapshot_;
}

}  // namespace wi::workbuddy
