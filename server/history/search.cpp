#include "history/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <system_error>
#include <tuple>
#include <utility>

#include "agents/estimate.h"
#include "agents/tool_arguments.h"
#include "history/passages.h"

namespace wi {
namespace {

/// A match in what a person wrote says more than one in what a model or a tool did.
double weight_of(HitField field) {
  switch (field) {
    case HitField::Title: return 4;
    case HitField::Id:
    case HitField::Prompt: return 2;
    case HitField::Folder: return 1.5;
    case HitField::Reply: return 1;
    case HitField::Tool: break;
  }
  return 0.5;
}

/// Some forks give their copies new ids and times. Those are known by their place and their text.
void drop_restamped_copies(std::vector<Hit>& hits) {
  const auto as_if_in = [](const std::string& session, const Hit& hit) {
    return std::tuple(session, hit.place->entry, hit.call_id, hit.snippet.text);
  };
  const auto may_be_copy = [](const Hit& hit) {
    return hit.place && !hit.log->parent_id.empty() && hit.time <= hit.log->began_at;
  };
  if (std::ranges::none_of(hits, may_be_copy)) return;

  std::set<decltype(as_if_in("", hits.front()))> found;
  for (const Hit& hit : hits) {
    if (hit.place) found.insert(as_if_in(hit.log->id, hit));
  }
  std::erase_if(hits, [&](const Hit& hit) {
    return may_be_copy(hit) && found.contains(as_if_in(hit.log->parent_id, hit));
  });
}

class Hits {
 public:
  explicit Hits(const SearchRequest& request) : request_(request) {}

  /// Returns whether `text` matches. `original` is the same for all copies of one thing, and for nothing
  /// else.
  bool offer(Hit hit, std::string_view text, std::string_view original) {
    const std::optional<double> score = request_.query.score(text);
    if (!score || !request_.accepts_time(hit.time)) return false;
    hit.score = *score * weight_of(hit.field);
    hit.snippet = request_.query.snippet(text);

    const std::scoped_lock lock(mutex_);
    const auto [known, is_new] =
        hits_.try_emplace(fmt::format("{} {} {}", hit.log->agent, original, digest_of(text)), hit);
    // A fork that has nothing of its own yet seems as old as its parent.
    const auto age = [](const Shelved* log) {
      return std::tuple(!log->parent_id.empty(), log->began_at, std::string_view(log->id));
    };
    if (!is_new && age(hit.log) < age(known->second.log)) known->second = std::move(hit);
    return true;
  }

  void clear() { hits_.clear(); }

  std::vector<Hit> best_first() && {
    std::vector<Hit> sorted;
    sorted.reserve(hits_.size());
    for (auto& [original, hit] : hits_) sorted.push_back(std::move(hit));
    drop_restamped_copies(sorted);
    std::ranges::stable_sort(sorted, std::greater(),
                             [](const Hit& hit) { return std::pair(hit.score, hit.time); });
    return sorted;
  }

 private:
  const SearchRequest& request_;
  std::mutex mutex_;
  std::map<std::string, Hit> hits_;
};

void offer_entry(const TextIndex::Entry& entry, Hits& hits) {
  Hit hit{.log = entry.log, .field = HitField::Prompt, .place = Place{entry.index}, .time = entry.time};
  const std::string original = fmt::format("{} {}", entry.message_id, entry.time);
  if (hits.offer(hit, entry.prompt, original)) return;
  hit.field = HitField::Reply;
  // The words may be spread over both.
  if (!hits.offer(hit, entry.replies, original))
    hits.offer(hit, fmt::format("{}\n{}", entry.prompt, entry.replies), original);
}

void offer_card(const Shelved& log, Hits& hits) {
  const auto offer = [&](HitField field, const std::string& text) {
    return hits.offer({.log = &log, .field = field, .time = log.updated_at}, text, "session " + log.id);
  };
  // A subagent's folder is its parent's, and would only repeat that hit.
  if ((log.is_titled && offer(HitField::Title, log.title)) || offer(HitField::Id, log.id) || log.is_subagent)
    return;
  offer(HitField::Folder, log.cwd);
}

void offer_tools(const Shelved& log, Hits& hits) {
  read_passages(*log.source, log.log, [&](const Passage& passage) {
    for (const Part& part : passage.parts) {
      if (!part.use) continue;
      const Hit hit{&log, HitField::Tool, part.place, part.use->call_id, part.time.value_or(0)};
      const std::string original = fmt::format("{} {}", hit.call_id, hit.time);
      if (!hits.offer(hit, texts_in_arguments(part.arguments.text), original))
        hits.offer(hit, part.text.text, original);
    }
  });
}

}  // namespace

std::vector<Hit> search(std::span<const Shelved> logs, TextIndex& index, const SearchRequest& request) {
  Hits hits(request);
  index.find(
      logs, request.query, [&] { hits.clear(); },
      [&](const TextIndex::Entry& entry) {
        if (request.accepts_session(*entry.log)) offer_entry(entry, hits);
      });

  std::vector<const Shelved*> accepted;
  for (const Shelved& log : logs) {
    if (request.accepts_session(log)) accepted.push_back(&log);
  }
  for (const Shelved* log : accepted) offer_card(*log, hits);
  for_each_in_parallel(request.scans_tools ? accepted.size() : 0, [&](std::size_t turn) {
    try {
      if (accepted[turn]->is_readable) offer_tools(*accepted[turn], hits);
    } catch (const Error&) {
      return;  // the log has just gone
    } catch (const std::system_error&) {
      return;  // the list says that it cannot be read
    }
  });
  return std::move(hits).best_first();
}

}  // namespace wi
