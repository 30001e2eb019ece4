#include "history/catalog.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "base/limits.h"
#include "history/replay.h"
#include "history/shelved.h"

namespace wi {

Census::Census(const Agents& agents, const Census* previous) {
  std::unordered_map<std::string_view, const CatalogEntry*> known;
  if (previous != nullptr) {
    for (const auto& [id, entry] : previous->entries_) known.emplace(entry.log, &entry);
  }

  std::vector<CatalogEntry> candidates;
  for (const auto& agent : agents) {
    LogSearch search = agent->find_logs();
    std::ranges::move(search.probes, std::back_inserter(probes_));
    for (auto& [id_by_place, log] : search.logs) {
      const std::optional<FileStatus> status = agent->status_of_log(log);
      if (!status) continue;
      const auto before = known.find(log);
      std::optional<event::SessionStarted> start;
      // A first line that is missing may be on its way, but the search for it in a large log is not repeated.
      if (before != known.end() && before->second->status == *status &&
          (before->second->start || status->size > limits::kLongLineBytes)) {
        start = before->second->start;
      } else {
        ChangeProbe awaiting_first_line(log);
        start = read_start(*agent, log);
        if (!start) probes_.push_back(std::move(awaiting_first_line));
      }
      std::string id = start && !start->id.empty() ? start->id : id_by_place;
      std::optional<ChangeProbe> subagent_probe;
      if (!start || !start->is_subagent) {
        if (const std::optional<Path> folder = agent->subagent_folder(log)) subagent_probe.emplace(*folder);
      }
      candidates.push_back({agent, std::move(id), std::move(id_by_place), std::move(log), *status,
                            std::move(start), std::move(subagent_probe)});
    }
  }

  settle_ids(candidates);
  for (CatalogEntry& entry : candidates) {
    if (!entry.is_copy && entry.start && entry.start->is_subagent && entry.start->parent_id) {
      subagent_ids_.emplace(*entry.start->parent_id, entry.id);
    }
    entries_.try_emplace(std::string(entry.id), std::move(entry));
  }
}

const CatalogEntry* Census::find(const std::string& id) const {
  auto found = entries_.find(id);
  if (found == entries_.end()) {
    found = std::ranges::find_if(entries_, [&](const auto& named) { return named.second.id_by_place == id; });
  }
  return found == entries_.end() ? nullptr : &found->second;
}

std::vector<const CatalogEntry*> Census::subagents_of(const std::string& id) const {
  std::vector<const CatalogEntry*> subagents;
  std::set<std::string> seen{id};  // headers can name each other as parents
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

bool Census::may_lack_subagents(const std::string& id) const {
  const CatalogEntry* const entry = find(id);
  return entry != nullptr && entry->subagent_probe && entry->subagent_probe->may_have_changed();
}

bool Census::may_be_stale() const {
  return std::ranges::any_of(probes_, &ChangeProbe::may_have_changed);
}

std::shared_ptr<const Census> Catalog::last() {
  const auto census = stored();
  return census ? census : retake();
}

std::shared_ptr<const Census> Catalog::current() {
  const auto census = stored();
  return census && !census->may_be_stale() ? census : retake();
}

std::shared_ptr<const Census> Catalog::retake() {
  const std::scoped_lock one_at_a_time(taking_);
  auto census = std::make_shared<const Census>(agents_, stored().get());
  const std::scoped_lock lock(storing_);
  census_ = census;
  return census;
}

std::shared_ptr<const Census> Catalog::stored() {
  const std::scoped_lock lock(storing_);
  return census_;
}

}  // namespace wi
