#include "history/index/text_index.h"

#include <cstring>
#include <set>
#include <utility>

#include "base/sqlite.h"
#include "base/text/code_point.h"
#include "base/text/text.h"
#include "history/replay/full_entries.h"

namespace wi {
namespace {

// The trigrams only narrow the search down, so they need no positions, which would triple the file.
constexpr const char* kTextSchema = R"(
  CREATE TABLE IF NOT EXISTS texts (
    key INTEGER PRIMARY KEY, log_key INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    entry INTEGER NOT NULL, time INTEGER NOT NULL, message_id TEXT NOT NULL,
    prompt TEXT NOT NULL, replies TEXT NOT NULL, times BLOB NOT NULL, UNIQUE (log_key, entry));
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

/// An answer or a reply starts at this offset in the prompt, a line end and the replies.
struct TimedOffset {
  std::uint64_t offset = 0;
  Time time = 0;
};

struct EntryText {
  std::int64_t entry = 0;
  Time time = 0;
  std::string message_id;
  std::string prompt;
  std::string replies;
  std::vector<TimedOffset> times;
};

EntryText text_of(const FullEntry& full_entry) {
  EntryText text{full_entry.entry, full_entry.parts.empty() ? 0 : full_entry.parts.front().time.value_or(0),
                 full_entry.message_id};
  for (const EntryPart& part : full_entry.parts) {
    if (part.kind == PartKind::Prompt) text.prompt = part.text.text;
    if (part.kind != PartKind::Answer) continue;
    text.times.push_back({text.prompt.size(), part.time.value_or(text.time)});
    text.prompt.append("\n").append(part.text.text);
  }
  for (const EntryPart& part : full_entry.parts) {
    if (part.kind != PartKind::Reply && part.kind != PartKind::Subagent) continue;
    text.times.push_back({text.prompt.size() + 1 + text.replies.size(), part.time.value_or(text.time)});
    text.replies.append(part.text.text).push_back('\n');
  }
  return text;
}

EntryIndex::Batch read_texts(const IndexedLog& log, const OpenLog& open_log, const OutlineEntry& first) {
  std::vector<EntryText> texts;
  OutlineEntry last = first;
  read_messages(open_log, log.undone_lines, first.index == kBeforeFirstPrompt ? nullptr : &first,
                [&](const FullEntry& full_entry) {
                  if (!is_undone_entry(full_entry.entry))
                    last = {.index = full_entry.entry, .position = full_entry.position};
                  if (EntryText text = text_of(full_entry); !text.prompt.empty() || !text.replies.empty())
                    texts.push_back(std::move(text));
                });
  return {last, [texts = std::move(texts)](Database& database, std::int64_t key, std::int64_t first_entry) {
            database.run("DELETE FROM texts WHERE log_key = ? AND entry >= ?", key, first_entry);
            for (const EntryText& text : texts) {
              std::string times(text.times.size() * sizeof(TimedOffset), '\0');
              if (!times.empty()) std::memcpy(times.data(), text.times.data(), times.size());
              database.run("INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", key, text.entry, text.time,
                           text.message_id, text.prompt, text.replies, Database::Blob{times});
              database.run("INSERT INTO trigrams (rowid, folded) VALUES (?, ?)", database.last_key(),
                           fold_case(text.prompt + '\n' + text.replies));
            }
          }};
}

void take_candidates(Database& database, const EntryIndex::LogsByKey& logs, const std::string& trigrams,
                     const std::function<void(const TextIndex::Entry&)>& take) {
  auto rows =
      trigrams.empty()
          ? database.query("SELECT log_key, entry, time, message_id, prompt, replies, times FROM texts")
          : database.query(
                "SELECT log_key, entry, time, message_id, prompt, replies, times FROM trigrams"
                " JOIN texts ON key = trigrams.rowid WHERE trigrams MATCH ?",
                trigrams);
  while (rows.next_row()) {
    const auto log = logs.find(rows.integer(0));
    if (log != logs.end())
      take({log->second, rows.integer(1), rows.integer(2), rows.view(3), rows.view(4), rows.view(5),
            rows.view(6)});
  }
}

}  // namespace

Time TextIndex::Entry::time_at(std::size_t offset) const {
  Time found = time;
  for (std::string_view rest = packed_times; rest.size() >= sizeof(TimedOffset);
       rest.remove_prefix(sizeof(TimedOffset))) {
    TimedOffset part;
    std::memcpy(&part, rest.data(), sizeof part);
    if (part.offset <= offset) found = part.time;
  }
  return found;
}

TextIndex::TextIndex(Agents agents, const std::optional<Path>& state_folder)
    : EntryIndex(std::move(agents), index_file(state_folder, "-text"), kTextSchema, read_texts) {}

void TextIndex::find(std::span<const IndexedLog> logs, const SearchQuery& query,
                     const std::function<void()>& reset, const std::function<void(const Entry&)>& take) {
  const std::string trigrams = trigram_query(query);
  look_up(logs, [&](Database& database, const LogsByKey& by_key) {
    reset();
    take_candidates(database, by_key, trigrams, take);
  });
}

}  // namespace wi
