#include "features/search/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <system_error>
#include <tuple>
#include <utility>

#include "agents/common/token_estimate.h"
#include "agents/common/tool_arguments.h"
#include "app/common_json.h"
#include "app/resume_command.h"
#include "base/limits.h"
#include "base/text/text.h"
#include "features/search/request.h"
#include "history/replay/full_entries.h"
#include "history/replay/replay.h"

namespace wi::search {
namespace {

constexpr std::size_t kDefaultLimit = 50;

struct SearchRequest : SearchTerms {
  std::function<bool(const SessionMetadata&)> accepts_session;
  std::function<bool(Time)> accepts_time;
  SearchRestrictions restrictions;
};

/// A match in what a person wrote says more than one in what a model or a tool did.
double weight_of(SearchField field) {
  switch (field) {
    case SearchField::Title: return 4;
    case SearchField::Id:
    case SearchField::Prompt: return 2;
    case SearchField::Folder: return 1.5;
    case SearchField::Reply: return 1;
    case SearchField::Tool: break;
  }
  return 0.5;
}

/// Some forks give their copies new ids and times. Such a copy is recognised by its place and its text.
void drop_copies_with_new_ids(std::vector<SearchHit>& hits) {
  const auto key_in = [](const std::string& session, const SearchHit& hit) {
    return std::tuple(session, hit.place->entry, hit.call_id, hit.snippet.text);
  };
  const auto may_be_copy = [](const SearchHit& hit) {
    return hit.place && !hit.log->parent_id.empty() && hit.time <= hit.log->began_at;
  };
  if (std::ranges::none_of(hits, may_be_copy)) return;

  std::set<decltype(key_in("", hits.front()))> found;
  for (const SearchHit& hit : hits) {
    if (hit.place) found.insert(key_in(hit.log->id, hit));
  }
  std::erase_if(hits, [&](const SearchHit& hit) {
    return may_be_copy(hit) && found.contains(key_in(hit.log->parent_id, hit));
  });
}

/// Scores texts, and keeps one hit for all copies of each. Several threads may call `add_if_match` at once.
class HitCollector {
 public:
  explicit HitCollector(const SearchRequest& request) : request_(request) {}

  /// Returns whether `text` matches. `copy_key` must be the same for all copies of one thing, and for nothing
  /// else.
  /// `refine` completes the hit once the text is known to match.
  bool add_if_match(SearchHit hit, std::string_view text, std::string_view copy_key,
                    const std::function<void(SearchHit&)>& refine = nullptr) {
    std::optional<double> score = request_.query.score(text);
    // The redacted text must match too, or a series of patterns could spell out a secret.
    std::string redacted;
    if (score && request_.restrictions.redactor != nullptr) {
      redacted = request_.restrictions.redactor->redacted(text);
      text = redacted;
      score = request_.query.score(text);
    }
    if (score && refine) refine(hit);
    if (!score || !request_.accepts_time(hit.time)) return false;
    hit.score = *score * weight_of(hit.field);
    hit.snippet = request_.query.snippet(text);

    const std::scoped_lock lock(mutex_);
    const auto [known, is_new] =
        hits_.try_emplace(fmt::format("{} {} {}", hit.log->agent, copy_key, digest_of(text)), hit);
    // Forks sort last, since a fork that has nothing of its own yet seems as old as its parent.
    const auto copy_order = [](const IndexedLog* log) {
      return std::tuple(!log->parent_id.empty(), log->began_at, std::string_view(log->id));
    };
    if (!is_new && copy_order(hit.log) < copy_order(known->second.log)) known->second = std::move(hit);
    return true;
  }

  const SearchRequest& request() const { return request_; }
  void clear() { hits_.clear(); }

  std::vector<SearchHit> best_first() && {
    std::vector<SearchHit> sorted;
    sorted.reserve(hits_.size());
    for (auto& [copy_key, hit] : hits_) sorted.push_back(std::move(hit));
    drop_copies_with_new_ids(sorted);
    std::ranges::stable_sort(sorted, std::greater(),
                             [](const SearchHit& hit) { return std::pair(hit.score, hit.time); });
    return sorted;
  }

 private:
  const SearchRequest& request_;
  std::mutex mutex_;
  std::map<std::string, SearchHit> hits_;
};

void search_entry(const TextIndex::Entry& entry, HitCollector& hits) {
  SearchHit hit{
      .log = entry.log, .field = SearchField::Prompt, .place = Place{entry.index}, .time = entry.time};
  const std::string copy_key = fmt::format("{} {}", entry.message_id, entry.time);
  const auto add_if_match = [&](std::string_view text, std::size_t offset) {
    return hits.add_if_match(hit, text, copy_key, [&](SearchHit& found) {
      found.time = entry.time_at(offset + hits.request().query.best_match(text));
    });
  };
  if (add_if_match(entry.prompt, 0)) return;
  hit.field = SearchField::Reply;
  // The words may be spread over the prompt and the replies.
  if (!add_if_match(entry.replies, entry.prompt.size() + 1))
    add_if_match(fmt::format("{}\n{}", entry.prompt, entry.replies), 0);
}

void search_metadata(const IndexedLog& log, HitCollector& hits) {
  const auto add_if_match = [&](SearchField field, const std::string& text) {
    return hits.add_if_match({.log = &log, .field = field, .time = log.updated_at}, text,
                             "session " + log.id);
  };
  // A subagent's folder is its parent's, and would only repeat that hit.
  if ((log.is_titled && add_if_match(SearchField::Title, log.title)) ||
      add_if_match(SearchField::Id, log.id) || log.is_subagent)
    return;
  add_if_match(SearchField::Folder, log.cwd);
}

TextAccess access_by_arguments(const EntryPart& part, const SearchQuery& query) {
  const ToolUse& use = *part.use;
  const std::optional<NamedTargets> targets = targets_in_arguments(use.name, part.arguments.text);
  const bool writes = targets && !targets->written_files.empty();
  return writes && !use.has_failed() && query.score(written_texts_in_arguments(part.arguments.text))
             ? TextAccess::Wrote
             : TextAccess::None;
}

void search_tool_calls(const IndexedLog& log, HitCollector& hits) {
  const SearchRequest& request = hits.request();
  read_full_entries(*log.source, log.log, log.undone_lines, [&](const FullEntry& full_entry) {
    for (const EntryPart& part : full_entry.parts) {
      if (!part.use || (request.wants_failures && !part.use->has_failed())) continue;
      if (request.restrictions.is_call_hidden && request.restrictions.is_call_hidden(part)) continue;
      SearchHit hit{&log, SearchField::Tool, part.place, part.use->call_id, part.time.value_or(0)};
      hit.has_failed = part.use->has_failed();
      const std::string copy_key = fmt::format("{} {}", hit.call_id, hit.time);
      if (hits.add_if_match(hit, texts_in_arguments(part.arguments.text), copy_key, [&](SearchHit& found) {
            found.access = access_by_arguments(part, request.query);
          }))
        continue;
      hit.access = TextAccess::Read;
      hit.time += part.use->milliseconds.value_or(0);
      hits.add_if_match(hit, part.text.text, copy_key);
    }
  });
}

/// Returns the log's tool uses that pass the filter by file, if there is one.
std::vector<ToolUse> uses_of_files(const IndexedLog& log, const SearchRequest& request) {
  std::vector<ToolUse> uses =
      replay(OpenLog(*log.source, log.log), {}, {.tool_uses = true}).records.tool_uses;
  if (!request.file_globs.empty())
    std::erase_if(uses,
                  [&](const ToolUse& use) { return use.file.empty() || !request.names_file(use.file); });
  return uses;
}

/// With no text to look for, the calls that pass the filters are the hits.
void list_calls(const IndexedLog& log, HitCollector& hits) {
  for (const ToolUse& use : uses_of_files(log, hits.request())) {
    if (hits.request().wants_failures && !use.has_failed()) continue;
    if (hits.request().file_globs.empty() && !use.is_call) continue;
    SearchHit hit{&log, SearchField::Tool, use.place, use.call_id, use.time};
    hit.has_failed = use.has_failed();
    if (use.access != FileAccess::None && !hit.has_failed)
      hit.access = use.access == FileAccess::Read ? TextAccess::Read : TextAccess::Wrote;
    std::string text = fmt::format("{}: {}", use.name, use.file.empty() ? use.subject : use.file);
    // An error may quote the file.
    const auto& is_secret = hits.request().restrictions.is_file_secret;
    if (!use.error.empty() && (!is_secret || !is_secret(use.file))) text += " → " + use.error;
    hits.add_if_match(hit, text, fmt::format("{} {}", hit.call_id, hit.time));
  }
}

/// Calls `read` with each log that can be read, on all cores.
void read_logs(const std::set<const IndexedLog*>& logs, const std::function<void(const IndexedLog&)>& read) {
  const std::vector<const IndexedLog*> listed(logs.begin(), logs.end());
  for_each_in_parallel(listed.size(), [&](std::size_t position) {
    try {
      if (listed[position]->is_readable) read(*listed[position]);
    } catch (const Error&) {
      return;  // The log has just been removed.
    } catch (const std::system_error&) {
      return;  // The session list already reports that the log cannot be read.
    }
  });
}

std::vector<SearchHit> find_hits(std::span<const IndexedLog> logs, TextIndex& index,
                                 const SearchRequest& request) {
  HitCollector hits(request);
  std::set<const IndexedLog*> accepted;
  for (const IndexedLog& log : logs) {
    if (request.accepts_session(log)) accepted.insert(accepted.end(), &log);
  }
  if (request.query.is_empty()) {
    read_logs(accepted, [&](const IndexedLog& log) { list_calls(log, hits); });
    return std::move(hits).best_first();
  }
  if (!request.file_globs.empty()) {
    std::mutex mutex;
    read_logs(std::exchange(accepted, {}), [&](const IndexedLog& log) {
      if (uses_of_files(log, request).empty()) return;
      const std::scoped_lock lock(mutex);
      accepted.insert(&log);
    });
  }
  if (!request.wants_failures) {
    index.find(
        logs, request.query, [&] { hits.clear(); },
        [&](const TextIndex::Entry& entry) {
          if (accepted.contains(entry.log)) search_entry(entry, hits);
        });
    for (const IndexedLog* log : accepted) search_metadata(*log, hits);
  }
  if (request.scans_tools || request.wants_failures)
    read_logs(accepted, [&](const IndexedLog& log) { search_tool_calls(log, hits); });
  return std::move(hits).best_first();
}

/// A subagent is resumed through the session that started it.
std::optional<std::string> resume_line_of(const IndexedLog* log, std::span<const IndexedLog> logs) {
  for (int depth = 0; log->is_subagent; ++depth) {
    const auto parent = std::ranges::find(logs, log->parent_id, &IndexedLog::id);
    if (parent == logs.end() || depth == kMaxSubagentDepth) return std::nullopt;
    log = &*parent;
  }
  return ResumeCommand(*log->source, log->id, log->starting_folder).line();
}

Json hit_json(const SearchHit& hit, std::span<const IndexedLog> logs) {
  const IndexedLog& log = *hit.log;
  const auto range_json = [](const auto& range) {
    return Json::array(std::array{range.first, range.second});
  };
  return Json::object({
      {"sessionId", log.id},
      {"agent", log.agent},
      {"title", text_or_null(log.title)},
      {"cwd", text_or_null(log.cwd)},
      {"subagent", log.is_subagent},
      {"field", field_name(hit.field)},
      {"place", hit.place ? place_json(*hit.place, hit.call_id) : Json(nullptr)},
      {"undone", hit.place && is_undone_entry(hit.place->entry)},
      {"time", time_or_null(hit.time)},
      {"access", hit.access == TextAccess::None ? Json(nullptr)
                                                : Json(hit.access == TextAccess::Read ? "read" : "wrote")},
      {"failed", hit.has_failed},
      {"snippet", hit.snippet.text},
      {"highlights", Json::array(hit.snippet.highlights, range_json)},
      {"resumeCommand", resume_line_of(&log, logs)},
  });
}

}  // namespace

std::string_view field_name(SearchField field) {
  constexpr auto kNames = std::to_array<std::string_view>({"title", "path", "id", "prompt", "reply", "tool"});
  return kNames.at(static_cast<std::size_t>(field));
}

std::string kind_of(const SearchHit& hit) {
  const char* const access = hit.access == TextAccess::Wrote ? "written by a " : "read by a ";
  if (hit.has_failed) return "failed tool";
  return fmt::format("{}{}", hit.access == TextAccess::None ? "" : access, field_name(hit.field));
}

SearchResult search_sessions(Service& service, const Parameters& parameters,
                             const SearchRestrictions& restrictions) {
  SearchRequest request{SearchTerms(parameters)};
  request.restrictions = restrictions;
  const Page page = parameters.page(kDefaultLimit);
  const SessionFilter sessions(parameters);
  DayFilter days(parameters);
  std::mutex zone_mutex;
  request.accepts_session = [&](const SessionMetadata& metadata) {
    return !metadata.is_internal && sessions.accepts(metadata) &&
           (!restrictions.is_in_scope || restrictions.is_in_scope(metadata));
  };
  request.accepts_time = [&](Time time) {
    if (!days.since && !days.until) return true;
    if (time < days.since_time) return false;
    const std::scoped_lock lock(zone_mutex);
    return days.accepts(days.zone.day_of(time));
  };

  const std::shared_ptr<History> history = service.history();
  AllSessions& all_sessions = history->all_sessions();
  SearchResult result{.logs = all_sessions.sessions(IndexWait::WaitForAll, AllSessions::Archiving::Skip)};
  const std::vector<SearchHit> hits = find_hits(result.logs, all_sessions.text(), request);
  result.hits.assign(page.of(hits).begin(), page.of(hits).end());
  result.total = hits.size();
  result.has_unused_syntax = request.has_unused_syntax;
  return result;
}

Json search_json(const SearchResult& result) {
  const auto to_json = [&](const SearchHit& hit) { return hit_json(hit, result.logs); };
  Json json = Json::object({{"hits", Json::array(result.hits, to_json)}, {"total", result.total}});
  if (result.total > 0 || !result.has_unused_syntax) return json;
  return std::move(json).with({{"hint",
                                "Quotes, slashes and colons were taken as plain text. See the parameters "
                                "phrase, regex, file and failed."}});
}

}  // namespace wi::search
