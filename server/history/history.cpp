#include "history/history.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <system_error>
#include <tuple>

#include "agents/registry.h"

namespace wi {
namespace {

constexpr std::string_view kLatest = "latest";

Error not_found(const std::string& id) {
  return {Fault::NotFound, "session-not-found", fmt::format("No session has the id \"{}\".", id)};
}

Session make_session(const std::shared_ptr<const Agent>& agent, std::string id, Path log, Summary summary,
                     const std::vector<Warning>& agent_warnings) {
  std::vector<Warning> warnings = summary.about.warnings();
  warnings.insert(warnings.end(), agent_warnings.begin(), agent_warnings.end());
  return {std::move(id), agent, std::move(log), std::move(summary), std::move(warnings)};
}

bool is_subagent(const Session& session) {
  return session.summary.about.start && session.summary.about.start->is_subagent;
}

}  // namespace

History::History(Agents agents, const std::optional<Path>& state_folder)
    : catalog_(std::move(agents)), indexer_(state_folder) {}

SessionFamily History::read_file(const Path& file_or_folder, const Wanted& wanted) {
  const Path within = file_or_folder / "any";
  const Path log = agent_for_log(within)->current_log(within).value_or(file_or_folder);
  const std::shared_ptr<const Agent> agent = agent_for_log(log);
  Replay whole = replay(*agent, log, InputFile(log), {}, wanted);
  const std::string id =
      whole.summary.about.start ? whole.summary.about.start->id : log.parent_path().filename().string();
  Session session = make_session(agent, id, log, std::move(whole.summary), agent->warnings());
  session.records = std::move(whole.records);
  return {std::move(session), History({agent}, std::nullopt).subagents_of(id, wanted)};
}

Session History::session(const std::string& id, const Wanted& wanted) {
  std::shared_ptr<const Census> census = catalog_.last();
  if (census->find(id) == nullptr) census = catalog_.current();

  std::optional<Session> session;
  if (const CatalogEntry* entry = census->find(id)) {
    session = read(*entry, wanted);
    // The log has moved or gone, or was replaced by one that may be another session's.
    if (!session || session->summary.about.start != entry->start) {
      census = catalog_.retake();
      entry = census->find(id);
      session = entry != nullptr ? read(*entry, wanted) : std::nullopt;
    }
  }
  if (session) return std::move(*session);

  if (id == kLatest) {
    const std::vector<Session> all = sessions();
    const auto latest = std::ranges::find_if_not(all, is_subagent);
    if (latest != all.end()) return this->session(latest->id, wanted);
    std::vector<std::string> searched;
    for (const auto& agent : agents()) searched.push_back(agent->log_folder());
    throw Error(
        Fault::NotFound, "session-not-found",
        fmt::format("There is no session in {}. --demo gives a sample.", fmt::join(searched, " or ")));
  }
  throw not_found(id);
}

SessionFamily History::family(const std::string& id, const Wanted& wanted) {
  SessionFamily family{.session = session(id, wanted)};
  family.subagents = subagents_of(family.session.id, wanted);
  return family;
}

std::vector<Session> History::sessions() {
  const std::scoped_lock lock(listing_);
  const std::shared_ptr<const Census> census = catalog_.retake();
  std::map<std::string, Listed> listed;
  std::vector<Session> all;
  for (const auto& agent : agents()) {
    const std::vector<Warning> agent_warnings = agent->warnings();
    std::set<std::string> ids;
    for (const auto& [id, entry] : census->entries()) {
      if (entry.agent != agent) continue;
      if (auto known = listed_.extract(id); known && known.mapped().status == entry.status) {
        listed.insert(std::move(known));
      } else if (std::optional<Session> session = read(entry, {})) {
        listed[id] = {entry.status, std::move(session->summary)};
      } else {
        continue;
      }
      ids.insert(id);
      all.push_back(make_session(agent, id, entry.log, listed[id].summary, agent_warnings));
    }
    indexer_.index().keep_only(*agent, ids);
  }
  listed_ = std::move(listed);

  std::ranges::sort(all, std::greater(), [](const Session& session) {
    return std::tie(session.summary.about.updated_at, session.id);
  });
  return all;
}

std::string History::complete_id(const std::string& typed) {
  const std::shared_ptr<const Census> census = catalog_.current();
  if (typed.empty() || typed == kLatest || census->find(typed) != nullptr) return typed;

  std::vector<std::string> matches;
  std::vector<std::string> matches_after_a_word;  // such as the "session-" that most of DSH's ids start with
  for (const auto& [id, entry] : census->entries()) {
    if (id.starts_with(typed) || id.ends_with(typed)) matches.push_back(id);
    if (std::string_view(id).substr(id.find('-') + 1).starts_with(typed)) matches_after_a_word.push_back(id);
  }
  if (matches.empty()) matches = std::move(matches_after_a_word);
  if (matches.empty()) throw not_found(typed);
  if (matches.size() == 1) return matches.front();

  constexpr std::size_t kNamed = 10;
  const std::size_t count = matches.size();
  if (count > kNamed) {
    matches.resize(kNamed);
    matches.emplace_back("...");
  }
  throw Error(Fault::Conflict, "ambiguous-id",
              fmt::format("\"{}\" fits {} sessions: {}", typed, count, fmt::join(matches, ", ")));
}

bool History::is_empty() {
  return catalog_.current()->entries().empty();
}

std::size_t History::revision() {
  const std::shared_ptr<const Census> census = catalog_.current();
  std::string state;
  for (const auto& [id, entry] : census->entries()) {
    // A session can go on in another file, which shows in its folder alone.
    for (const Path& path : {entry.log, entry.log.parent_path()}) {
      const FileStatus status = status_of(path).value_or(FileStatus{});
      fmt::format_to(std::back_inserter(state), "{} {} {}\n", id, status.size, status.changed_ns);
    }
  }
  return std::hash<std::string>()(state);
}

std::set<Path> History::working_folders() {
  const std::shared_ptr<const Census> census = catalog_.current();
  std::set<std::string_view> distinct;  // far cheaper to compare than paths, and most are alike
  for (const auto& [id, entry] : census->entries()) {
    if (entry.start && entry.start->cwd) distinct.insert(*entry.start->cwd);
  }
  const std::scoped_lock lock(mutex_);
  std::set<Path> folders = folders_moved_to_;
  folders.insert(distinct.begin(), distinct.end());
  return folders;
}

std::vector<Warning> History::warnings() {
  std::vector<Warning> warnings;
  if (std::optional<Warning> warning = indexer_.index().warning()) warnings.push_back(std::move(*warning));
  for (const auto& agent : agents()) std::ranges::move(agent->warnings(), std::back_inserter(warnings));
  return warnings;
}

/// Empty if the log has vanished.
std::optional<Session> History::read(const CatalogEntry& entry, const Wanted& wanted) {
  const std::optional<Path> log = entry.agent->current_log(entry.log);
  if (!log) return std::nullopt;

  Index::Found found;
  try {
    found = indexer_.read(*entry.agent, entry.id, *log, wanted);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return std::nullopt;
    found.session.summary.about.refusal = {"unreadable-log", fmt::format("Cannot read {}.", error.what())};
  }

  const AboutFold& about = found.session.summary.about;
  if (about.cwd && about.start && about.cwd != about.start->cwd) {
    const std::scoped_lock lock(mutex_);
    folders_moved_to_.insert(*about.cwd);
  }
  Session session =
      make_session(entry.agent, entry.id, *log, std::move(found.session.summary), entry.agent->warnings());
  session.records = std::move(found.records);
  session.outline_stamp = std::move(found.session.outline_stamp);
  return session;
}

std::vector<Session> History::subagents_of(const std::string& id, const Wanted& of_parent) {
  const std::shared_ptr<const Census> census = catalog_.current();
  std::vector<Session> subagents;
  for (const CatalogEntry* entry : census->subagents_of(id)) {
    if (std::optional<Session> subagent = read(*entry, {.calls = of_parent.calls}))
      subagents.push_back(std::move(*subagent));
  }
  return subagents;
}

}  // namespace wi
