#include "history/index/text_index.h"

#include <algorithm>
#include <new>
#include <set>
#include <system_error>
#include <unordered_map>
#include <utility>

#include "base/hash.h"
#include "base/sqlite.h"
#include "base/text/code_point.h"
#include "base/text/text.h"
#include "history/discovery/indexed_log.h"
#include "history/index/cache_database.h"
#include "history/index/log_version.h"
#include "history/index/saved_state.h"
#include "history/replay/full_entries.h"

namespace wi {
namespace {

// The trigrams only narrow the search down, so they need no positions, which would triple the file.
constexpr const char* kTextSchema = R"(
  CREATE TABLE IF NOT EXISTS logs (
    key INTEGER PRIMARY KEY, agent TEXT NOT NULL, log_folder TEXT NOT NULL, log TEXT NOT NULL,
    status INTEGER NOT NULL, inode INTEGER NOT NULL, size INTEGER NOT NULL, fingerprint INTEGER NOT NULL,
    entry INTEGER NOT NULL, log_source INTEGER NOT NULL, log_offset INTEGER NOT NULL, lines_before INTEGER NOT NULL,
    UNIQUE (agent, log_folder, log));
  CREATE TABLE IF NOT EXISTS texts (
    key INTEGER PRIMARY KEY, log_key INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    entry INTEGER NOT NULL, time INTEGER NOT NULL, message_id TEXT NOT NULL,
    prompt TEXT NOT NULL, replies TEXT NOT NULL, UNIQUE (log_key, entry));
  CREATE VIRTUAL TABLE IF NOT EXISTS trigrams USING fts5 (
    folded, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram case_sensitive 1');
  CREATE TRIGGER IF NOT EXISTS forget_trigrams AFTER DELETE ON texts
    BEGIN DELETE FROM trigrams WHERE rowid = old.key; END;
)";

constexpr std::size_t kMaxTrigrams = 24;

/// Returns the FTS5 query for the words' trigrams, or an empty string if every word is too short to have one.
std::string trigram_query(const SearchQuery& query) {
  std::set<std::string_view> trigrams;
  for (std::string_view word : query.words()) {
    for (; !word.empty() && trigrams.size() < kMaxTrigrams; take_code_point(word)) {
      std::string_view rest = word;
      int length = 0;
      for (; length < 3 && !rest.empty(); ++length) take_code_point(rest);
      if (length == 3) trigrams.insert(word.substr(0, word.size() - rest.size()));
    }
  }
  std::string expression;
  for (const std::string_view trigram : trigrams) {
    expression += " \"";
    for (const char c : trigram) expression.append(c == '"' ? 2 : 1, c);
    expression += '"';
  }
  return expression;
}

/// A row's status and fingerprint include this digest, since the entries' indexes depend on which lines are
/// undone.
std::uint64_t undone_digest(const IndexedLog& log) {
  return log.undone_lines.empty() ? 0 : quick_hash(save_undone_lines(log.undone_lines));
}

std::int64_t row_status(const IndexedLog& log, const FileStatus& status) {
  return status.digest() ^ static_cast<std::int64_t>(undone_digest(log));
}

struct EntryText {
  std::int64_t entry = 0;
  Time time = 0;
  std::string message_id;
  std::string prompt;
  std::string replies;
};

EntryText text_of(const FullEntry& full_entry) {
  EntryText text{full_entry.entry, full_entry.parts.empty() ? 0 : full_entry.parts.front().time.value_or(0),
                 full_entry.message_id};
  for (const EntryPart& part : full_entry.parts) {
    if (part.kind == PartKind::Prompt) text.prompt = part.text.text;
    if (part.kind == PartKind::Answer) text.prompt.append("\n").append(part.text.text);
    if (part.kind == PartKind::Reply || part.kind == PartKind::Subagent)
      text.replies.append(part.text.text).push_back('\n');
  }
  return text;
}

/// If the log has only grown, this returns the last entry that was indexed, which may have grown too.
/// Otherwise it returns the start of the log.
OutlineEntry entry_to_resume_at(Database& database, const IndexedLog& log, const OpenLog& open_log) {
  auto row = database.query(
      "SELECT inode, size, fingerprint, entry, log_source, log_offset, lines_before FROM logs"
      " WHERE agent = ? AND log_folder = ? AND log = ?",
      log.agent, log.source->log_folder(), log.log);
  if (!row.next_row()) return {.index = kBeforeFirstPrompt};
  const auto unsigned_at = [&](int column) { return static_cast<std::uint64_t>(row.integer(column)); };
  const LogVersion known{log.log,
                         {.id = {open_log.status.id.device, unsigned_at(0)}},
                         unsigned_at(1),
                         unsigned_at(2) ^ undone_digest(log)};
  if (!known.is_continued_by(open_log)) return {.index = kBeforeFirstPrompt};
  return {.index = row.integer(3), .position = {row.integer(4), unsigned_at(5), row.integer(6)}};
}

std::optional<std::int64_t> stored_status(Database& database, const IndexedLog& log) {
  auto row = database.query("SELECT status FROM logs WHERE agent = ? AND log_folder = ? AND log = ?",
                            log.agent, log.source->log_folder(), log.log);
  return row.next_row() ? std::optional(row.integer(0)) : std::nullopt;
}

void store(Database& database, const IndexedLog& log, const LogVersion& version, const OutlineEntry& last,
           std::int64_t first_entry, const std::vector<EntryText>& texts) {
  const auto as_signed = [](std::uint64_t number) { return static_cast<std::int64_t>(number); };
  std::int64_t key = 0;
  {
    auto row = database.query(
        "INSERT INTO logs VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO UPDATE"
        " SET status = ?4, inode = ?5, size = ?6, fingerprint = ?7, entry = ?8, log_source = ?9,"
        " log_offset = ?10, lines_before = ?11 RETURNING key",
        log.agent, log.source->log_folder(), log.log, row_status(log, version.status),
        as_signed(version.status.id.inode), as_signed(version.last_source_size),
        as_signed(version.fingerprint ^ undone_digest(log)), last.index, last.position.source,
        as_signed(last.position.offset), last.position.lines_before);
    row.next_row();
    key = row.integer(0);
  }
  // A read from the start replaces the undone entries too.
  database.run("DELETE FROM texts WHERE log_key = ? AND entry >= ?", key,
               first_entry == kBeforeFirstPrompt ? -kMaxCount : first_entry);
  for (const EntryText& text : texts) {
    database.run("INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?, ?)", key, text.entry, text.time,
                 text.message_id, text.prompt, text.replies);
    database.run("INSERT INTO trigrams (rowid, folded) VALUES (?, ?)", database.last_key(),
                 fold_case(text.prompt + '\n' + text.replies));
  }
}

void forget(Database& database, const IndexedLog& log) {
  database.run("DELETE FROM logs WHERE agent = ? AND log_folder = ? AND log = ?", log.agent,
               log.source->log_folder(), log.log);
}

struct KnownLogs {
  std::unordered_map<std::int64_t, const IndexedLog*> by_key;
  std::vector<const IndexedLog*> changed;  ///< These logs' rows are out of date or missing.
  bool is_any_missing = false;
  /// Each pair is the key and the path of a log that no longer exists.
  std::vector<std::pair<std::int64_t, std::string>> gone;
};

KnownLogs match_rows(Database& database, const Agents& agents, std::span<const IndexedLog> logs) {
  std::unordered_map<std::string_view, const IndexedLog*> unseen;
  for (const IndexedLog& log : logs) {
    if (log.is_readable) unseen[log.log] = &log;
  }
  KnownLogs found;
  for (auto rows = database.query("SELECT key, log, status, agent, log_folder FROM logs"); rows.next_row();) {
    const Agent* const agent = find_agent(agents, rows.view(3), rows.view(4));
    if (agent == nullptr) continue;
    const auto log = unseen.extract(rows.view(1));
    // `logs` may be older than a row that another process has just added, and is about to search.
    if (!log && !agent->status_of_log(rows.bytes(1))) found.gone.emplace_back(rows.integer(0), rows.bytes(1));
    if (!log) continue;
    found.by_key[rows.integer(0)] = log.mapped();
    if (rows.integer(2) != row_status(*log.mapped(), log.mapped()->status))
      found.changed.push_back(log.mapped());
  }
  for (const auto& [path, log] : unseen) found.changed.push_back(log);
  found.is_any_missing = !unseen.empty();
  return found;
}

void take_candidates(Database& database, const KnownLogs& known, const std::string& trigrams,
                     const std::function<void(const TextIndex::Entry&)>& take) {
  auto rows = trigrams.empty()
                  ? database.query("SELECT log_key, entry, time, message_id, prompt, replies FROM texts")
                  : database.query(
                        "SELECT log_key, entry, time, message_id, prompt, replies FROM trigrams"
                        " JOIN texts ON key = trigrams.rowid WHERE trigrams MATCH ?",
                        trigrams);
  while (rows.next_row()) {
    const auto log = known.by_key.find(rows.integer(0));
    if (log != known.by_key.end())
      take({log->second, rows.integer(1), rows.integer(2), rows.view(3), rows.view(4), rows.view(5)});
  }
}

}  // namespace

TextIndex::TextIndex(Agents agents, const std::optional<Path>& state_folder)
    : agents_(std::move(agents)), cache_(index_file(state_folder, "-text"), kTextSchema) {}

void TextIndex::find(std::span<const IndexedLog> logs, const SearchQuery& query,
                     const std::function<void()>& reset, const std::function<void(const Entry&)>& take) {
  const std::scoped_lock one_at_a_time(search_mutex_);
  const std::string trigrams = trigram_query(query);
  // A second catch-up is needed if the search itself finds the file corrupt. It is made only for missing
  // logs, since a live log will always have changed again.
  constexpr int kMaxCatchUps = 2;
  for (int catch_ups = 0; catch_ups <= kMaxCatchUps; ++catch_ups) {
    KnownLogs known;
    bool is_done = false;
    cache_.use([&](Database& database) {
      // All is read in one snapshot, since another process may give a deleted log's key to a new log.
      auto snapshot = database.begin_reading();
      known = match_rows(database, agents_, logs);
      is_done =
          known.changed.empty() || (catch_ups > 0 && !known.is_any_missing) || catch_ups == kMaxCatchUps;
      if (is_done) {
        reset();
        take_candidates(database, known, trigrams, take);
      }
      snapshot.commit();
      for (const auto& [key, log] : known.gone)
        database.run("DELETE FROM logs WHERE key = ? AND log = ?", key, log);
    });
    if (is_done) return;
    read_newest_first(known.changed, progress_, [&](const IndexedLog& log) { catch_up(log); });
  }
}

void TextIndex::catch_up(const IndexedLog& log) {
  // The stored text of a log that cannot be read is out of date. The other logs can still be searched.
  const auto drop_log = [&] { cache_.use([&](Database& database) { forget(database, log); }); };
  try {
    retry_while_log_changes(log.log, [&] { return try_to_index(log); });
  } catch (const std::system_error&) {
    drop_log();
  } catch (const std::bad_alloc&) {
    drop_log();
  }
}

/// Returns false if the log or its rows were rewritten meanwhile, so that it must be read again.
bool TextIndex::try_to_index(const IndexedLog& log) {
  std::optional<std::int64_t> status_before;
  cache_.use([&](Database& database) { status_before = stored_status(database, log); });
  const OpenLog open_log(*log.source, log.log);
  const LogVersion version = LogVersion::of(open_log);
  OutlineEntry first;
  cache_.use([&](Database& database) { first = entry_to_resume_at(database, log, open_log); });

  std::vector<EntryText> texts;
  OutlineEntry last = first;
  read_messages(open_log, log.undone_lines, first.index == kBeforeFirstPrompt ? nullptr : &first,
                [&](const FullEntry& full_entry) {
                  if (!is_undone_entry(full_entry.entry))
                    last = {.index = full_entry.entry, .position = full_entry.position};
                  if (EntryText text = text_of(full_entry); !text.prompt.empty() || !text.replies.empty())
                    texts.push_back(std::move(text));
                });
  if (version.was_rewritten(open_log)) return false;
  bool is_stored = false;
  cache_.use([&](Database& database) {
    auto transaction = database.begin_writing();
    // Another process may have stored a later read. Or the disk may have filled up, so that this is now the
    // database in memory, which lacks the earlier entries.
    if (stored_status(database, log) != status_before) return;
    store(database, log, version, last, first.index, texts);
    transaction.commit();
    is_stored = true;
  });
  return is_stored;
}

}  // namespace wi
