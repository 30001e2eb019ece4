#include "history/discovery/catalog.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "base/limits.h"
#include "history/discovery/indexed_log.h"
#include "history/replay/replay.h"

namespace wi {
namespace {

constexpr std::size_t kRecentLogs = 100;
constexpr std::size_t kOldLogsPerCheck = 200;

}  // namespace

SessionSnapshot::SessionSnapshot(const Agents& agents, const KnownStarts& known,
                                 const HistoryLengthLookup& history_length_of) {
  std::vector<CatalogEntry> candidates;
  for (const auto& agent : agents) {
    LogSearch search = agent->find_logs();
    for (ChangeProbe& probe : search.probes) probes_.emplace("", std::move(probe));
    for (auto& [id, folder] : search.subagent_folders) probes_.emplace(std::move(id), std::move(folder));
    for (auto& [id_from_path, log, is_set_aside] : search.logs) {
      if (is_set_aside) continue;
      const std::optional<FileStatus> status = agent->status_of_log(log);
      if (!status) continue;
      const auto before = known.find(log);
      std::optional<event::SessionStarted> start;
      // The line that settles a start may be about to be written, so it is looked for again, except in a
      // large log.
      const auto is_settled = [](const auto& found) { return found && !found->is_provisional; };
      if (before != known.end() && before->second.status_digest == status->digest() &&
          (is_settled(before->second.start) || status->size > limits::kLongLineBytes)) {
        start = before->second.start;
      } else {
        ChangeProbe awaiting_first_line(log);
        start = read_start(*agent, log);
        if (!is_settled(start)) probes_.emplace("", std::move(awaiting_first_line));
      }
      std::string id = start && !start->id.empty() ? start->id : id_from_path;
      candidates.push_back(
          {agent, std::move(id), std::move(id_from_path), std::move(log), *status, std::move(start)});
    }
  }
  resolve_duplicate_ids(candidates, history_length_of);
  add(candidates);
}

void SessionSnapshot::add(std::span<CatalogEntry> entries) {
  for (CatalogEntry& entry : entries) {
    if (std::string parent = entry.parent_id(); !parent.empty())
      subagent_ids_.emplace(std::move(parent), entry.id);
    entries_.try_emplace(std::string(entry.id), std::move(entry));
  }
}

KnownStarts SessionSnapshot::known_starts() const {
  KnownStarts known;
  for (const auto& [id, entry] : entries_)
    known.emplace(entry.log, KnownStart{entry.status.digest(), entry.start});
  return known;
}

const CatalogEntry* SessionSnapshot::find(const std::string& id) const {
  auto found = entries_.find(id);
  if (found == entries_.end()) {
    found =
        std::ranges::find_if(entries_, [&](const auto& named) { return named.second.id_from_path == id; });
  }
  return found == entries_.end() ? nullptr : &found->second;
}

std::vector<const CatalogEntry*> SessionSnapshot::subagents_of(const std::string& id) const {
  std::vector<const CatalogEntry*> subagents;
  std::set<std::string> seen{id};  // Logs can name each other as parents, in a cycle.
  for (std::vector<std::string> parents{id}; !parents.empty();) {
    const auto [first, last] = subagent_ids_.equal_range(parents.back());
    parents.pop_back();
    for (auto child = first; child != last; ++child) {
      if (!seen.insert(child->second).second) continue;
      subagents.push_back(&entries_.at(child->second));
      parents.push_back(child->second);
    }
  }
  return subagents;
}

bool SessionSnapshot::may_lack_subagents(const std::string& id) const {
  const CatalogEntry* const entry = find(id);
  if (entry != nullptr) return may_have_changed(entry->id_from_path);
  return std::ranges::any_of(probes_, [](const auto& probe) { return probe.second.may_have_changed(); });
}

bool SessionSnapshot::may_be_stale() const {
  return may_have_changed("");
}

bool SessionSnapshot::may_have_changed(const std::string& probe_key) const {
  const auto [first, last] = probes_.equal_range(probe_key);
  return std::any_of(first, last, [](const auto& probe) { return probe.second.may_have_changed(); });
}

std::shared_ptr<const SessionSnapshot> Catalog::last() {
  const std::scoped_lock lock(snapshot_mutex_);
  return snapshot_;
}

std::shared_ptr<const SessionSnapshot> Catalog::current() {
  const auto snapshot = last();
  return snapshot && !snapshot->may_be_stale() ? snapshot : refresh();
}

std::shared_ptr<const SessionSnapshot> Catalog::refresh(const KnownStarts& known_before_first) {
  const std::scoped_lock one_at_a_time(refresh_mutex_);
  const auto previous = last();
  auto snapshot =
      previous
          ? std::make_shared<const SessionSnapshot>(agents_, previous->known_starts(), history_length_of_)
          : std::make_shared<const SessionSnapshot>(agents_, known_before_first, history_length_of_);
  const std::scoped_lock lock(snapshot_mutex_);
  snapshot_ = snapshot;
  return snapshot;
}

bool ChangeWatch::has_changed(const std::shared_ptr<const SessionSnapshot>& snapshot, const Agents& agents) {
  std::set<std::string> running;
  for (const auto& agent : agents) running.merge(agent->running_sessions());
  bool is_changed = std::exchange(running_, running) != running;

  if (std::exchange(snapshot_, snapshot) != snapshot) {
    logs_.clear();
    for (const auto& [id, entry] : snapshot->entries()) logs_.push_back({&entry, 0});
    std::ranges::sort(logs_, std::greater(),
                      [](const WatchedLog& log) { return log.entry->status.modified_ns; });
    for (WatchedLog& log : logs_) log.digest = digest_of(*log.entry);
    return true;
  }

  const auto check_log = [&](std::size_t index) {
    const std::int64_t digest = digest_of(*logs_[index].entry);
    if (std::exchange(logs_[index].digest, digest) == digest) return;
    is_changed = true;
    const auto changed = logs_.begin() + static_cast<std::ptrdiff_t>(index);
    std::rotate(logs_.begin(), changed, changed + 1);
  };
  const std::size_t recent = std::min(kRecentLogs, logs_.size());
  const std::size_t old = logs_.size() - recent;
  for (std::size_t index = 0; index < recent; ++index) check_log(index);
  for (std::size_t count = std::min(kOldLogsPerCheck, old); count > 0; --count)
    check_log(recent + (next_old_++ % old));
  return is_changed;
}

/// The digest covers the log's folder too, since a session can continue in a new file there.
std::int64_t ChangeWatch::digest_of(const CatalogEntry& entry) {
  const std::string folder = entry.log.substr(0, entry.log.rfind('/'));
  return entry.agent->status_of_log(entry.log).value_or(FileStatus{}).digest() ^
         status_of(folder).value_or(FileStatus{}).digest();
}

}  // namespace wi
