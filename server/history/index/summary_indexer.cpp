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
    for (auto& [id, path, is_set_aside] : found)
      logs.push_back({{}, agent, std::move(id), std::move(path), is_set_aside});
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

Time last_reset_of(const std::vector<LimitReading>& readings) {
  Time last = 0;
  for (const LimitReading& reading : readings) {
    for (const LimitWindow& window : reading.windows) last = std::max(last, reading.end_of(window));
  }
  return last;
}

void fill_in_metadata(IndexedLog& indexed_log, const SessionSummary& summary) {
  const AboutFold& about = summary.about;
  const bool has_warnings = !about.warnings().empty();
  const std::int64_t history_length = summary.entry_count + summary.undone_entry_count + summary.call_count;
  indexed_log.undone_lines = summary.undone_lines;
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
      .has_warnings = has_warnings,
      .is_titled = about.title.has_value(),
      .is_internal = about.is_internal,
      .is_blank = history_length == 0 && !about.title && !has_warnings && about.has_transcript(),
      .has_unknown_lines = !about.unknown_lines.empty(),
      .history_length = history_length,
      .project_folder = start.cwd.value_or(about.cwd.value_or("")),
      .limits_reset_at = last_reset_of(about.limit_readings),
      .is_stopped_by_limit = summary.work.stopped_by_limit_at.has_value(),
  };
}

LogSummary skim(const OpenLog& log, std::optional<LogSummary> known) {
  if (!known || !known->version.is_continued_by(log)) known = LogSummary{.bookmark = Bookmark{}};
  const bool is_long = log.status.size >= kMinResumableBytes;
  LogSummary log_summary{.ledger = std::move(known->ledger),
                         .version = is_long ? LogVersion::of(log) : LogVersion{}};

  Replay rest = replay(log, *known->bookmark, {.calls = true, .depth = ReadDepth::Skim});
  log_summary.ledger.update(rest.records, rest.summary);
  log_summary.summary = std::move(rest.summary);
  if (is_long) log_summary.bookmark = std::move(rest.bookmark);
  return log_summary;
}

/// A short log has no fingerprint, so any change counts.
bool may_have_been_rewritten(const OpenLog& log, const LogSummary& log_summary) {
  const std::optional<FileStatus> now = log.agent.status_of_log(log.path);
  if (!now || *now == log.status) return false;
  return log.status.size < kMinResumableBytes || log_summary.version.was_rewritten(log);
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
    log.undone_lines = std::move(stored.mapped().undone_lines);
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

std::vector<IndexedLog> SummaryIndexer::logs_written_since(Time since) {
  std::vector<IndexedLog> recent;
  for (IndexedLog& found : find_all_logs(agents_)) {
    if (found.is_set_aside || found.status.modified_ms() < since) continue;
    if (std::optional<IndexedLog> indexed =
            log(found.source, {std::move(found.id_from_path), std::move(found.log)}))
      recent.push_back(std::move(*indexed));
  }
  return recent;
}

std::optional<IndexedLog> SummaryIndexer::log(const std::shared_ptr<const Agent>& agent, FoundLog found) {
  const std::optional<FileStatus> status = agent->status_of_log(found.path);
  if (!status) return std::nullopt;
  const SummaryStore::StoredMetadata known =
      store_.metadata_of(*agent, found.path).value_or(SummaryStore::StoredMetadata{});
  IndexedLog log{known.metadata,     agent,   std::move(found.id), std::move(found.path),
                 found.is_set_aside, *status, known.undone_lines,  known.key};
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
      AboutFold about = replay(OpenLog(*log.source, log.log), {}, {}).summary.about;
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
      const OpenLog log(*indexed_log.source, indexed_log.log);
      indexed_log.status = log.status;
      log_summary = skim(log, indexed_log.key != 0 ? store_.resumable(indexed_log) : std::nullopt);
      is_read = skims == kMaxSkims || !may_have_been_rewritten(log, log_summary);
    }
  } catch (const std::system_error& error) {
    log_summary = {};
    log_summary.summary.about.unreadable_reason = unreadable_log(error);
  }
  fill_in_metadata(indexed_log, log_summary.summary);
  // A failed read is stored without the log's status, so that it is tried again. Its cause, such as a lack of
  // file descriptors, can pass with no change to the log.
  writer.add(indexed_log, is_read ? indexed_log.status : FileStatus{}, log_summary);
  return log_summary;
}

}  // namespace wi
