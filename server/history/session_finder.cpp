#include "history/session_finder.h"

#include <set>
#include <utility>

#include "session/ids.h"

namespace wi {

SessionFinder::SessionFinder(Catalog& catalog, const std::optional<Path>& state_folder) : catalog_(catalog) {
  if (state_folder) store_.emplace(catalog.agents(), *state_folder);
}

std::shared_ptr<const SessionSnapshot> SessionFinder::with_session(const std::string& id) {
  const std::shared_ptr<const SessionSnapshot> snapshot = catalog_.last();
  return snapshot && snapshot->find(id) != nullptr ? snapshot : with_family(id);
}

std::shared_ptr<const SessionSnapshot> SessionFinder::with_family(const std::string& id) {
  if (should_ask_store()) {
    std::vector<CatalogEntry> family = store_->family_of(id);
    return family.empty() ? search_all() : std::make_shared<const SessionSnapshot>(std::move(family));
  }
  const std::shared_ptr<const SessionSnapshot> snapshot = catalog_.current();
  return snapshot->may_lack_subagents(id) ? catalog_.refresh() : snapshot;
}

std::shared_ptr<const SessionSnapshot> SessionFinder::search_all() {
  if (!should_ask_store()) return catalog_.refresh();
  std::shared_ptr<const SessionSnapshot> snapshot = catalog_.refresh(store_->known_starts());
  if (!snapshot->entries().empty()) store_->save(*snapshot);
  return snapshot;
}

std::string SessionFinder::complete_id(const std::string& typed) {
  if (should_ask_store()) {
    const std::vector<std::string> ids = store_->ids_containing(typed);
    if (std::optional<std::string> id = match_id(typed, {ids.begin(), ids.end()})) return std::move(*id);
  }
  std::shared_ptr<const SessionSnapshot> snapshot = should_ask_store() ? search_all() : catalog_.current();
  if (snapshot->find(typed) != nullptr) return typed;
  if (snapshot->may_lack_subagents(typed)) snapshot = catalog_.refresh();
  std::set<std::string_view> ids;
  for (const auto& [id, entry] : snapshot->entries()) ids.insert(id);
  return wi::complete_id(typed, ids);
}

std::vector<CatalogEntry> SessionFinder::begun_in(const Path& folder) {
  const FileId folder_id = id_of(folder);
  const auto is_the_folder = [&](const std::string& cwd) {
    return Path(cwd).is_absolute() && !is_remote(cwd) && id_of(cwd) == folder_id;
  };
  std::vector<CatalogEntry> entries;
  if (should_ask_store()) entries = store_->begun_in(is_the_folder);
  for (CatalogEntry& entry : entries) {
    if (const std::optional<Path> log = entry.current_log())
      entry.status = entry.agent->status_of_log(*log).value_or(FileStatus{});
  }
  if (!entries.empty()) return entries;

  for (const std::shared_ptr<const SessionSnapshot> snapshot = search_all();
       const auto& [id, entry] : snapshot->entries()) {
    if (entry.start && entry.start->cwd && is_the_folder(*entry.start->cwd)) entries.push_back(entry);
  }
  return entries;
}

}  // namespace wi
