#include "history/index/summary_indexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <system_error>
#include <utility>

#include "base/limits.h"
#include "history/discovery/indexed_log.h"

namespace wi {
namespace {

/// A shorter log is skimmed again in less time than its bookmark takes to save and load.
constexpr std::uint64_t kMinResumableBytes = 512 * limits::kKiB;
constexpr int kMaxSkims = 5;

/// Returns every agent's logs, with their metadata still empty.
std::vector<IndexedLog> find_all_logs(const Agents& agents) {
  std::vector<IndexedLog> logs;
  for (const auto& agent : agents) {
    std::vector<FoundLog> found = agent->find_logs().logs;
    logs.reserve(logs.size() + found.size());
    for (auto& [id, path] : found) logs.push_back({{}, agent, std::move(id), std::move(path)});
  }
  for_each_in_parallel(logs.size(), [&](std::size_t index) {
    IndexedLog& log = logs[index];
    const std::optional<FileStatus> status = log.source->status_of_log(log.log);
    log.status = status.value_or(FileStatus{});
    if (!status) log.log.clear();
  });
  std::erase_if(logs, [](const IndexedLog& log) { return log.log.empty(); });
  return logs;
}

void fill_in_metadata(IndexedLog& indexed_log, const AboutFold& about) {
  const event::SessionStarted start = about.start.value_or(event::SessionStarted{});
  static_cast<SessionMetadata&>(indexed_log) = {
      .agent = indexed_log.source->name(),
      .id = start.id.empty() ? indexed_log.id_from_path : start.id,
      .title = about.title.value_or(about.first_prompt.value_or("")),
      .cwd = about.cwd.value_or(""),
      .parent_id = start.parent_id.value_or(""),
      .is_subagent = start.is_subagent,
      .began_at = about.began_at.value_or(start.created_at.value_or(0)),
      .updated_at = about.updated_at.value_or(0),
      .is_cleared = about.is_cleared,
      .is_turn_open = about.is_turn_open,
      .is_readable = !about.unreadable_reason,
      .has_warnings = !about.warnings().empty(),
      .is_titled = about.title.has_value(),
  };
}

LogSummary skim(const IndexedLog& indexed_log, const InputFile& file, std::optional<LogSummary> known) {
  const Path log = indexed_log.log;
  if (!known || !known->version.is_continued_by(log, file)) known = LogSummary{.bookmark = Bookmark{}};
  const bool is_long = file.status().size >= kMinResumableBytes;
  LogSummary log_summary{.ledger = std::move(known->ledger),
                         .version = is_long ? LogVersion::of(log, file) : LogVersion{}};

  Replay rest =
      replay(*indexed_log.source, log, file, *known->bookmark, {.calls = true, .depth = ReadDepth::Skim});
  log_summary.ledger.update(rest.records, rest.summary);
  log_summary.summary = std::move(rest.summary);
  if (is_long) log_summary.bookmark = std::move(rest.bookmark);
  return log_summary;
}

/// A short log has no fingerprint, so any change counts.
bool may_have_been_rewritten(const IndexedLog& indexed_log, const InputFile& file,
                             const LogSummary& log_summary) {
  const std::optional<FileStatus> now = indexed_log.source->status_of_log(indexed_log.log);
  if (!now || *now == file.status()) return false;
  return file.status().size < kMinResumableBytes || log_summary.version.was_rewritten(file);
}

}  // namespace

std::vector<IndexedLog> SummaryIndexer::logs(IndexWait wait) {
  std::unique_lock one_at_a_time(update_mutex_, std::defer_lock);
  if (wait == IndexWait::WaitForAll) one_at_a_time.lock();

  auto loading = std::async(std::launch::async, [&] { return store_.metadata_by_log(agents_); });
  std::vector<IndexedLog> logs = find_all_logs(agents_);
  auto known = loading.get();

  std::vector<IndexedLog*> changed;
  for (IndexedLog& log : logs) {
    const auto stored = known.extract(log.log);
    if (!stored || stored.mapped().status_digest != log.status.digest()) changed.push_back(&log);
    if (!stored) continue;
    static_cast<SessionMetadata&>(log) = std::move(stored.mapped().metadata);
    log.key = stored.mapped().key;
  }
  if (wait == IndexWait::TakeWhatIsReady) {
    std::erase_if(logs, [](const IndexedLog& log) { return log.key == 0; });
    return logs;
  }

  std::vector<std::int64_t> gone;
  gone.reserve(known.size());
  for (const auto& [log, stored] : known) gone.push_back(stored.key);
  store_.forget(gone);
  SummaryStore::Writer writer(store_, changed.size());
  read_newest_first(changed, progress_, [&](IndexedLog& log) { summarise(log, writer); });
  return logs;
}

std::optional<IndexedLog> SummaryIndexer::log(const std::shared_ptr<const Agent>& agent, FoundLog found) {
  const std::optional<FileStatus> status = agent->status_of_log(found.path);
  if (!status) return std::nullopt;
  const SummaryStore::StoredMetadata known =
      store_.metadata_of(*agent, found.path).value_or(SummaryStore::StoredMetadata{});
  IndexedLog log{known.metadata, agent, std::move(found.id), std::move(found.path), *status, known.key};
  if (known.status_digest != status->digest()) summarise(log);
  return log;
}

SessionSummary SummaryIndexer::summary(const IndexedLog& indexed_log) {
  if (std::optional<SessionSummary> stored = store_.summary(indexed_log)) return std::move(*stored);
  IndexedLog changed_since = indexed_log;
  return summarise(changed_since).summary;
}

Ledger SummaryIndexer::ledger(const IndexedLog& indexed_log) {
  if (std::optional<Ledger> stored = std::move(store_.ledgers({&indexed_log, 1}).front()))
    return std::move(*stored);
  IndexedLog changed_since = indexed_log;
  return summarise(changed_since).ledger;
}

std::vector<Ledger> SummaryIndexer::ledgers(std::span<const IndexedLog> logs) {
  std::vector<Ledger> ledgers;
  ledgers.reserve(logs.size());
  for (std::optional<Ledger>& stored : store_.ledgers(logs)) {
    const IndexedLog& log = logs[ledgers.size()];
    if (!log.is_readable) stored.emplace();
    ledgers.push_back(stored ? std::move(*stored) : ledger(log));
  }
  return ledgers;
}

std::map<const IndexedLog*, AboutFold> SummaryIndexer::find_damage(std::span<const IndexedLog> logs) {
  std::map<const IndexedLog*, AboutFold> damage;
  std::vector<const IndexedLog*> skimmed_logs;
  for (const IndexedLog& log : logs) {
    if (log.has_warnings) damage[&log] = summary(log).about;
    if (log.is_readable && log.source->traits().supports_skim) skimmed_logs.push_back(&log);
  }

  std::mutex damage_mutex;
  read_newest_first(skimmed_logs, damage_check_progress_, [&](const IndexedLog& log) {
    try {
      AboutFold about = replay(*log.source, log.log, log.source->open_log(log.log), {}, {}).summary.about;
      const std::scoped_lock lock(damage_mutex);
      if (!about.warnings().empty()) damage[&log] = std::move(about);
    } catch (const std::system_error&) {
      return;  // The log has just gone.
    }
  });
  return damage;
}

LogSummary SummaryIndexer::summarise(IndexedLog& indexed_log) {
  SummaryStore::Writer writer(store_, 1);
  return summarise(indexed_log, writer);
}

LogSummary SummaryIndexer::summarise(IndexedLog& indexed_log, SummaryStore::Writer& writer) {
  LogSummary log_summary;
  bool is_read = false;
  try {
    for (int skims = 1; !is_read; ++skims) {
      const InputFile file = indexed_log.source->open_log(indexed_log.log);
      indexed_log.status = file.status();
      log_summary =
          skim(indexed_log, file, indexed_log.key != 0 ? store_.resumable(indexed_log) : std::nullopt);
      is_read = skims == kMaxSkims || !may_have_been_rewritten(indexed_log, file, log_summary);
    }
  } catch (const std::system_error& error) {
    log_summary = {};
    log_summary.summary.about.unreadable_reason = unreadable_log(error);
  }
  fill_in_metadata(indexed_log, log_summary.summary.about);
  // A failed read is stored without the log's status, so that it is tried again. Its cause, such as a lack of
  // file descriptors, can pass with no change to the log.
  writer.add(indexed_log, is_read ? indexed_log.status : FileStatus{}, log_summary);
  return log_summary;
}

}  // namespace wi
