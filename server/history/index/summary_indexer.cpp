#include "history/index/summary_indexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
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
/// A bookmark omits a window with more items, and a compaction then costs a whole skim.
constexpr std::size_t kMostSavedWindowItems = 4096;
/// More changed logs than this are worth reading on all cores.
constexpr std::size_t kFewLogs = 8;

IndexedLog without_metadata(const ListedLog& listed) {
  return {{}, listed.agent, listed.found.id, listed.found.path, listed.found.is_set_aside, listed.status};
}

/// Gives `log` the stored metadata. Returns false if that is out of date.
bool adopt(SummaryStore::StoredMetadata stored, IndexedLog& log) {
  static_cast<SessionMetadata&>(log) = std::move(stored.metadata);
  log.undone_lines = std::move(stored.undone_lines);
  log.key = stored.key;
  return stored.status_digest == log.status.digest();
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
  if (rest.bookmark && rest.bookmark->fold.context.content.items.size() > kMostSavedWindowItems)
    rest.bookmark->fold.context.omit_items();
  if (is_long) log_summary.bookmark = std::move(rest.bookmark);
  return log_summary;
}

/// A short log has no fingerprint, so any change counts.
bool may_have_been_rewritten(const OpenLog& log, const LogSummary& log_summary) {
  const std::optional<FileStatus> now = log.agent.status_of_log(log.path);
  if (!now || *now == log.status) return false;
  return log.status.size < kMinResumableBytes || log_summary.version.was_rewritten(log);
}

/// Fills in the log's status and metadata, and returns its summary with the status that it holds for.
/// `resumable` gives an earlier summary to go on from.
SkimmedLog skim_until_stable(IndexedLog& indexed_log,
                             const std::function<std::optional<LogSummary>()>& resumable) {
  LogSummary log_summary;
  bool is_read = false;
  try {
    for (int skims = 1; !is_read; ++skims) {
      const OpenLog log(*indexed_log.source, indexed_log.log);
      indexed_log.status = log.status;
      log_summary = skim(log, resumable());
      is_read = skims == kMaxSkims || !may_have_been_rewritten(log, log_summary);
    }
  } catch (const std::system_error& error) {
    log_summary = {};
    log_summary.summary.about.unreadable_reason = unreadable_log(error);
  }
  fill_in_metadata(indexed_log, log_summary.summary);
  // A failed read holds for no status, so that it is tried again. Its cause, such as a lack of file
  // descriptors, can pass with no change to the log.
  return {is_read ? indexed_log.status : FileStatus{}, std::move(log_summary)};
}

}  // namespace

void SummaryIndexer::stay_resident() {
  is_resident_ = true;
  finder_.start_watching();
}

std::vector<IndexedLog> SummaryIndexer::find_logs(Time since) {
  std::vector<IndexedLog> logs;
  finder_.with_logs([&](std::span<const ListedLog> listed) {
    const auto is_wanted = [&](const ListedLog& log) { return log.status.modified_ms() >= since; };
    logs.reserve(static_cast<std::size_t>(std::ranges::count_if(listed, is_wanted)));
    for (const ListedLog& log : listed) {
      if (is_wanted(log)) logs.push_back(without_metadata(log));
    }
  });
  return logs;
}

bool SummaryIndexer::try_to_update_remembered() {
  if (has_missed_row_.exchange(false) || remembered_.empty() || !finder_.is_watching()) return false;
  bool has_same_logs = false;
  std::vector<IndexedLog*> changed;
  finder_.with_logs([&](std::span<const ListedLog> listed) {
    has_same_logs = listed.size() == remembered_.size();
    for (std::size_t index = 0; has_same_logs && index < listed.size(); ++index) {
      IndexedLog& known = remembered_[index];
      has_same_logs = known.log == listed[index].found.path && known.id_from_path == listed[index].found.id;
      if (known.status != listed[index].status || !known.is_readable) changed.push_back(&known);
    }
  });
  if (!has_same_logs || changed.size() > kFewLogs) return false;
  return std::ranges::all_of(changed, [&](IndexedLog* known) {
    std::optional<IndexedLog> updated =
        log(known->source, {known->id_from_path, known->log, known->is_set_aside});
    if (updated) *known = std::move(*updated);
    return updated.has_value();
  });
}

std::vector<IndexedLog> SummaryIndexer::logs(IndexWait wait) {
  std::unique_lock one_at_a_time(update_mutex_, std::defer_lock);
  if (wait == IndexWait::WaitForAll) {
    one_at_a_time.lock();
    if (try_to_update_remembered()) return remembered_;
    remembered_ = {};
  }

  auto loading = std::async(std::launch::async, [&] { return store_.metadata_by_log(agents_); });
  std::vector<IndexedLog> logs = find_logs();
  auto known = loading.get();

  std::vector<IndexedLog*> changed;
  for (IndexedLog& log : logs) {
    const auto stored = known.extract(log.log);
    if (!stored || !adopt(std::move(stored.mapped()), log)) changed.push_back(&log);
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
  if (finder_.is_watching()) remembered_ = logs;
  return logs;
}

std::vector<IndexedLog> SummaryIndexer::logs_written_since(Time since) {
  std::vector<IndexedLog> recent = find_logs(since);
  std::erase_if(recent, std::mem_fn(&IndexedLog::is_set_aside));
  const std::scoped_lock lock(unstored_mutex_);
  std::map<std::string, SkimmedLog> earlier = std::exchange(unstored_, {});
  for (IndexedLog& log : recent) {
    if (load_metadata(log)) continue;
    if (!is_resident_ || log.key == 0 || log.status.size < kMinResumableBytes) {
      summarise(log);
      continue;
    }
    auto known = earlier.extract(log.log);
    if (known && known.mapped().status == log.status) {
      fill_in_metadata(log, known.mapped().log_summary.summary);
      unstored_.insert(std::move(known));
      continue;
    }
    const auto resumable = [&] {
      const auto taken = std::exchange(known, {});
      return taken && taken.mapped().log_summary.bookmark
                 ? std::optional(std::move(taken.mapped().log_summary))
                 : store_.resumable(log);
    };
    unstored_[log.log] = skim_until_stable(log, resumable);
  }
  return recent;
}

bool SummaryIndexer::load_metadata(IndexedLog& indexed_log) {
  std::optional<SummaryStore::StoredMetadata> stored =
      store_.metadata_of(*indexed_log.source, indexed_log.log);
  return stored && adopt(std::move(*stored), indexed_log);
}

std::optional<IndexedLog> SummaryIndexer::log(const std::shared_ptr<const Agent>& agent, FoundLog found) {
  const std::optional<FileStatus> status = agent->status_of_log(found.path);
  if (!status) return std::nullopt;
  IndexedLog log = without_metadata({agent, std::move(found), *status});
  if (!load_metadata(log)) summarise(log);
  return log;
}

SessionSummary SummaryIndexer::summary(const IndexedLog& indexed_log) {
  if (std::optional<SessionSummary> stored = store_.summary(indexed_log)) return std::move(*stored);
  {
    const std::scoped_lock lock(unstored_mutex_);
    const auto unstored = unstored_.find(indexed_log.log);
    if (unstored != unstored_.end() && unstored->second.status == indexed_log.status)
      return unstored->second.log_summary.summary;
  }
  has_missed_row_ = true;
  IndexedLog changed_since = indexed_log;
  return summarise(changed_since).summary;
}

Ledger SummaryIndexer::ledger(const IndexedLog& indexed_log) {
  if (std::optional<Ledger> stored = std::move(store_.ledgers({&indexed_log, 1}).front()))
    return std::move(*stored);
  has_missed_row_ = true;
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
  SkimmedLog skimmed = skim_until_stable(
      indexed_log, [&] { return indexed_log.key != 0 ? store_.resumable(indexed_log) : std::nullopt; });
  writer.add(indexed_log, skimmed.status, skimmed.log_summary);
  return std::move(skimmed.log_summary);
}

}  // namespace wi
