#include "history/history.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <system_error>
#include <tuple>
#include <unordered_set>

#include "agents/registry.h"
#include "session/call_identity.h"
#include "session/ids.h"

namespace wi {
namespace {

constexpr std::string_view kLatest = "latest";

/// Fills in the context window if the log gives none. It takes the model's default unless a prompt has
/// exceeded that, and then the agent's long window.
void assume_window(SessionSummary& summary, const AgentTraits& traits,
                   const ContextWindowLookup& context_window_of) {
  const AboutFold& about = summary.about;
  ContextFigures& context = summary.context;
  if (context.window || !about.model || !context_window_of) return;
  const std::optional<std::int64_t> default_window = context_window_of(*about.model);
  if (!default_window) return;
  const auto largest = about.largest_prompts.find(*about.model);
  const std::optional<std::int64_t> held =
      largest != about.largest_prompts.end() ? largest->second : context.pressure_tokens;
  const std::optional<std::int64_t> window = default_window < held ? traits.long_window : default_window;
  if (window < held) return;
  context.window = window;
  context.is_window_assumed = true;
}

Session make_session(const std::shared_ptr<const Agent>& agent, std::string id, Path log,
                     SessionSummary summary, const ContextWindowLookup& context_window_of) {
  std::vector<Warning> warnings = summary.about.warnings();
  std::ranges::move(agent->warnings(), std::back_inserter(warnings));
  if (std::optional<std::string> title = agent->title_of(id)) summary.about.title = std::move(title);
  if (summary.about.start && summary.about.start->is_subagent && !summary.about.subagent_name)
    summary.about.subagent_name = agent->subagent_name_of(log);
  if (agent->traits().may_assume_window) assume_window(summary, agent->traits(), context_window_of);
  return {std::move(id), agent, std::move(log), std::move(summary), std::move(warnings)};
}

/// Counts the calls that a subagent's log repeats from its parent's as inherited. Every session in `family`
/// must have its calls loaded.
void mark_replayed_calls_inherited(SessionFamily& family) {
  SeenCalls seen;
  seen.find_reused_keys(family.session.records.calls);
  for (const ModelCall& call : family.session.records.calls) seen.add(call);
  for (Session& subagent : family.subagents) {
    SessionSummary& summary = subagent.summary;
    seen.find_reused_keys(subagent.records.calls);
    for (const ModelCall& call : subagent.records.calls) {
      if (seen.add(call) || call.index != summary.inherited_call_count) continue;
      ++summary.inherited_call_count;
      summary.own_tokens = summary.own_tokens - call.tokens;
    }
  }
}

}  // namespace

History::History(Agents agents, const std::optional<Path>& state_folder,
                 ContextWindowLookup context_window_of)
    : catalog_(std::move(agents),
               [this](const CatalogEntry& entry) {
                 const std::optional<IndexedLog> log =
                     all_sessions_.summary_indexer().log(entry.agent, {entry.id_from_path, entry.log});
                 return log ? log->history_length : 0;
               }),
      finder_(catalog_, state_folder),
      indexer_(state_folder),
      all_sessions_(catalog_.agents(), state_folder),
      context_window_of_(std::move(context_window_of)) {}

void History::stay_resident() {
  finder_.stay_resident();
  all_sessions_.summary_indexer().stay_resident();
}

SessionFamily History::read_file(const Path& file_or_folder, ReadOptions options,
                                 const ContextWindowLookup& context_window_of) {
  const Path any_file_inside = file_or_folder / "any";
  const Path log = agent_for_log(any_file_inside)->current_log(any_file_inside).value_or(file_or_folder);
  const std::shared_ptr<const Agent> agent = agent_for_log(log);
  options.calls |= agent->traits().subagents_may_repeat_calls;
  Replay whole = replay(OpenLog(*agent, log, InputFile(log)), {}, options);
  const std::string id =
      whole.summary.about.start ? whole.summary.about.start->id : log.parent_path().filename().string();
  Session session = make_session(agent, id, log, std::move(whole.summary), context_window_of);
  session.records = std::move(whole.records);
  SessionFamily family{std::move(session), History({agent}, std::nullopt).subagents_of(id, options)};
  if (agent->traits().subagents_may_repeat_calls) mark_replayed_calls_inherited(family);
  return family;
}

Session History::session(const std::string& id, const ReadOptions& options) {
  std::shared_ptr<const SessionSnapshot> snapshot = finder_.with_session(id);
  std::optional<Session> session;
  if (const CatalogEntry* entry = snapshot->find(id)) {
    session = read(*entry, options);
    // The log has moved or gone, or was replaced by one that may be another session's.
    if (!session || session->summary.about.start != entry->start) {
      snapshot = finder_.search_all();
      entry = snapshot->find(id);
      session = entry != nullptr ? read(*entry, options) : std::nullopt;
    }
  }
  if (session) return std::move(*session);

  if (id == kLatest) return latest(options);
  throw session_not_found(id);
}

SessionFamily History::family(const std::string& id, const ReadOptions& options) {
  SessionFamily family{.session = session(id, options)};
  const bool may_replay = family.session.agent->traits().subagents_may_repeat_calls;
  family.subagents = subagents_of(family.session.id, {.calls = options.calls || may_replay,
                                                      .subagent_tool_uses = options.subagent_tool_uses});
  if (!may_replay || family.subagents.empty()) return family;
  if (!options.calls)
    family.session.records.calls = session(family.session.id, {.calls = true}).records.calls;
  mark_replayed_calls_inherited(family);
  return family;
}

Session History::summary_only(const IndexedLog& log) {
  return make_session(log.source, log.id, log.log, all_sessions_.summary_indexer().summary(log),
                      context_window_of_);
}

Session History::latest(const ReadOptions& options) {
  const std::vector<IndexedLog> all = all_sessions_.sessions();
  const auto newest = std::ranges::max_element(all, {}, [](const IndexedLog& log) {
    return std::tuple(!log.is_subagent, !log.is_copy, plausible_time(log.updated_at, log.status),
                      std::string_view(log.id));
  });
  if (newest != all.end() && !newest->is_subagent && newest->id != kLatest)
    return session(newest->id, options);

  std::vector<std::string> searched;
  for (const auto& agent : agents()) searched.push_back(agent->log_folder());
  throw Error(ErrorKind::NotFound, "session-not-found",
              fmt::format("There is no session in {}. --demo gives a sample.", fmt::join(searched, " or ")));
}

std::optional<std::string> History::latest_in(const Path& folder) {
  std::vector<CatalogEntry> entries = finder_.begun_in(folder);
  std::erase_if(entries, [](const CatalogEntry& entry) { return entry.is_copy || entry.start->is_subagent; });
  std::ranges::sort(entries, std::greater(),
                    [](const CatalogEntry& entry) { return entry.status.modified_ns; });

  // No event in a log is later than the file's modification time, so only the newest few need reading.
  std::optional<std::string> latest;
  Time latest_time = 0;
  for (const CatalogEntry& entry : entries) {
    if (latest && entry.status.modified_ms() < latest_time) break;
    const std::optional<Session> session = read(entry, {});
    if (!session || session->summary.entry_count == 0) continue;
    const Time time = plausible_time(session->summary.about.updated_at.value_or(0), entry.status);
    if (latest && time <= latest_time) continue;
    latest = session->id;
    latest_time = time;
  }
  return latest;
}

std::string History::complete_id(const std::string& typed) {
  return typed.empty() || typed == kLatest ? typed : finder_.complete_id(typed);
}

std::uint64_t History::subagents_digest(const std::string& id) {
  std::uint64_t digest = 0;
  for (const std::shared_ptr<const SessionSnapshot> snapshot = finder_.with_family(id);
       const CatalogEntry* entry : snapshot->subagents_of(id))
    digest +=
        static_cast<std::uint64_t>(entry->agent->status_of_log(entry->log).value_or(FileStatus{}).digest());
  return digest;
}

std::optional<std::string> History::find_id(const std::function<bool(const std::string&)>& matches) {
  for (const std::shared_ptr<const SessionSnapshot> snapshot = catalog_.current();
       const auto& [id, entry] : snapshot->entries()) {
    if (matches(id)) return id;
  }
  return std::nullopt;
}

bool History::is_empty() {
  return catalog_.current()->entries().empty();
}

bool History::has_changed(ChangeWatch& watch) {
  return watch.has_changed(catalog_.current(), agents());
}

void History::forget_vanished(const std::vector<IndexedLog>& sessions) {
  std::unordered_set<std::string_view> ids;
  for (const IndexedLog& log : sessions) ids.insert(log.id);
  for (const auto& agent : agents()) {
    indexer_.index().keep_only(*agent, [&](const std::string& id) { return ids.contains(id); });
  }
}

std::set<Path> History::working_folders() {
  const std::shared_ptr<const SessionSnapshot> snapshot = catalog_.current();
  // Strings are far cheaper to compare than paths, and most sessions share their folder with others.
  std::set<std::string_view> distinct;
  for (const auto& [id, entry] : snapshot->entries()) {
    if (entry.start && entry.start->cwd) distinct.insert(*entry.start->cwd);
  }
  const std::scoped_lock lock(mutex_);
  std::set<Path> folders = folders_moved_to_;
  folders.insert(distinct.begin(), distinct.end());
  return folders;
}

std::vector<Warning> History::state_warnings() {
  std::vector<Warning> warnings;
  if (std::optional<Warning> warning = indexer_.index().warning()) warnings.push_back(std::move(*warning));
  for (const Warning& warning : all_sessions_.warnings()) {
    if (std::ranges::find(warnings, warning.code, &Warning::code) == warnings.end())
      warnings.push_back(warning);
  }
  return warnings;
}

std::vector<Warning> History::warnings() {
  std::vector<Warning> warnings = state_warnings();
  for (const auto& agent : agents()) std::ranges::move(agent->warnings(), std::back_inserter(warnings));
  return warnings;
}

/// Returns nothing if the log has vanished.
std::optional<Session> History::read(const CatalogEntry& entry, const ReadOptions& options) {
  const std::optional<Path> log = entry.current_log();
  if (!log) return std::nullopt;

  SessionIndex::SessionWithRecords found;
  try {
    found = indexer_.read(*entry.agent, entry.id, *log, options);
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return std::nullopt;
    found.session.summary.about.unreadable_reason = unreadable_log(error);
  }

  const AboutFold& about = found.session.summary.about;
  if (about.cwd && about.start && about.cwd != about.start->cwd) {
    const std::scoped_lock lock(mutex_);
    folders_moved_to_.insert(*about.cwd);
  }
  Session session =
      make_session(entry.agent, entry.id, *log, std::move(found.session.summary), context_window_of_);
  session.records = std::move(found.records);
  session.outline_stamp = std::move(found.session.outline_stamp);
  return session;
}

std::vector<Session> History::subagents_of(const std::string& id, const ReadOptions& parent_options) {
  const std::shared_ptr<const SessionSnapshot> snapshot = finder_.with_family(id);
  std::vector<Session> subagents;
  for (const CatalogEntry* entry : snapshot->subagents_of(id)) {
    if (std::optional<Session> subagent =
            read(*entry, {.calls = parent_options.calls, .tool_uses = parent_options.subagent_tool_uses}))
      subagents.push_back(std::move(*subagent));
  }
  return subagents;
}

}  // namespace wi
