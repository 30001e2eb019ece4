#include "features/usage/session_cost.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "app/common_json.h"
#include "app/formatting.h"
#include "app/session_lookup.h"

namespace wi::usage {
namespace {

// Caches work in blocks, and providers drop old reasoning from the prompt, so small misses are normal. A
// break must miss at least 1024 tokens, and at least a fifth of those that it could have read.
constexpr std::int64_t kMinMissedTokens = 1024;
constexpr std::int64_t kMinMissedShareDivisor = 5;

/// This is the shortest lifetime of any provider's cache.
constexpr Time kLongIdle = Time{5} * 60 * 1000;

/// The missed tokens are taken to be billed like the rest of what was not read: as input and cache writes.
double extra_dollars(const ModelCall& call, std::int64_t missed, const Rates& rates) {
  const Tokens& tokens = call.tokens;
  const Tokens fresh{.uncached_input = tokens.uncached_input, .cache_write = tokens.cache_write};
  const double share = static_cast<double>(missed) / static_cast<double>(fresh.prompt());
  return std::max(0.0, (share * rates.cost_of(fresh, call.hour_cache_writes).total()) -
                           rates.cost_of({.cache_read = missed}).total());
}

CostReport own_cost_report(const Session& session, Pricer& pricer, CostExplanation& explanation) {
  for (const ModelCall& call : session.records.calls) {
    if (call.index >= session.summary.inherited_call_count) explanation.add(call, pricer);
  }
  return report_cost(session.records.calls, session.summary.inherited_call_count, pricer);
}

/// Lists the subagents depth first, each parent's children in the order that they began. It leaves the bills
/// empty.
std::vector<SubagentCost> subagent_tree(const SessionFamily& family) {
  std::map<std::string, std::vector<const Session*>> children;
  for (const Session& subagent : family.subagents) {
    // A log that cannot be read does not name its parent, so it goes under the session itself.
    const auto& start = subagent.summary.about.start;
    children[start ? start->parent_id.value_or("") : family.session.id].push_back(&subagent);
  }

  std::vector<SubagentCost> tree;
  std::vector<SubagentCost> waiting;
  const auto queue_children = [&](const std::string& id, std::size_t depth) {
    std::vector<const Session*> latest_first = std::exchange(children[id], {});
    std::ranges::sort(latest_first, std::greater(), [](const Session* child) {
      const auto& start = child->summary.about.start;
      return std::pair(start ? start->created_at : std::nullopt, child->id);
    });
    for (const Session* child : latest_first) waiting.push_back({child, depth});
  };
  for (queue_children(family.session.id, 1); !waiting.empty();) {
    tree.push_back(waiting.back());
    waiting.pop_back();
    queue_children(tree.back().session->id, tree.back().depth + 1);
  }
  return tree;
}

/// Sorts the costliest first. Bills of equal cost, such as unpriced ones, have the most tokens first.
template <typename Key>
std::vector<std::pair<Key, Bill>> sorted_by_cost(const std::map<Key, Bill>& bills) {
  std::vector<std::pair<Key, Bill>> sorted(bills.begin(), bills.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const std::pair<Key, Bill>& each) {
    return std::pair(each.second.priced_dollars, each.second.tokens.total());
  });
  return sorted;
}

std::string_view purpose_name(const ModelCall& call) {
  if (call.purpose == CallPurpose::Compaction) return "compaction";
  if (!call.is_in_conversation()) return "aside";
  return call.purpose == CallPurpose::Prompted ? "prompted" : "unprompted";
}

Json break_json(const CacheBreak& cache_break) {
  const ModelCall& call = *cache_break.call;
  return Json::object({
      {"call", call.index},
      {"time", call.time},
      {"place", place_json(call.place)},
      {"causes", Json::array(causes_of(cache_break))},
      {"allowedTokens", cache_break.allowed_tokens},
      {"missedTokens", cache_break.missed_tokens},
      {"idleMs", cache_break.idle_milliseconds},
      {"extraUsd", dollars_json(cache_break.extra_dollars)},
  });
}

Json cache_json(const FamilyCost& cost, Page page) {
  return Json::object({
      {"hitPercent", cost.cache_hit_percent()},
      {"breaks", Json::array(page.of(cost.cache_breaks), break_json)},
      {"breakCount", cost.cache_breaks.size()},
      {"unpricedBreaks", cost.cache_break_total.unpriced_calls},
      {"extraUsd", dollars_json(cost.cache_break_total.dollars())},
  });
}

Json subagent_json(const SubagentCost& subagent) {
  const AboutFold& about = subagent.session->summary.about;
  const auto if_readable = [&](const Bill& bill) {
    return about.unreadable_reason ? Json(nullptr) : bill_json(bill);
  };
  return Json::object({
      {"id", subagent.session->id},
      {"parentId", about.start ? about.start->parent_id : std::nullopt},
      {"depth", subagent.depth},
      {"title", about.title ? about.title : about.first_prompt},
      {"name", about.subagent_name},
      {"internal", about.is_internal},
      {"own", if_readable(subagent.own)},
      {"total", if_readable(subagent.total)},
  });
}

}  // namespace

bool CacheBreak::follows_long_idle() const {
  return idle_milliseconds >= kLongIdle;
}

std::vector<CacheBreak> find_cache_breaks(std::span<const ModelCall> calls, Pricer& pricer) {
  // Only the models that have cached so far count, since a later call must not turn an earlier one into a
  // break.
  std::set<std::string_view> caching_models;
  std::vector<CacheBreak> breaks;
  const ModelCall* latest = nullptr;
  for (const ModelCall& call : calls) {
    if (!call.is_in_conversation() || call.tokens.prompt() == 0) continue;
    const ModelCall* const previous = std::exchange(latest, &call);
    if (call.tokens.cache_read > 0 || call.tokens.cache_write > 0) caching_models.insert(call.model);
    if (previous == nullptr) continue;

    // With a provider that has no cache, or does not report it, there is nothing to break.
    const std::optional<Quote> quote = pricer.quote(BilledUsage::of(call));
    const bool has_cheaper_cache = quote && quote->rates.cache_read < quote->rates.input;
    const bool is_seen_to_cache =
        caching_models.contains(call.model) || caching_models.contains(previous->model);
    if (!is_seen_to_cache && !(has_cheaper_cache && call.changes != RequestChanges{})) continue;

    const std::int64_t allowed = std::min(previous->context_tokens, call.context_tokens);
    const std::int64_t missed = allowed - call.tokens.cache_read;
    if (missed < kMinMissedTokens || missed < allowed / kMinMissedShareDivisor) continue;
    CacheBreak& cache_break = breaks.emplace_back(
        CacheBreak{&call, allowed, missed, std::max<Time>(0, call.began_at - previous->time)});
    if (quote) cache_break.extra_dollars = extra_dollars(call, missed, quote->rates);
  }
  return breaks;
}

std::vector<std::string_view> causes_of(const CacheBreak& cache_break) {
  const RequestChanges& changes = cache_break.call->changes;
  std::vector<std::string_view> causes;
  if (changes.model) causes.emplace_back("model-switch");
  if (changes.system_prompt) causes.emplace_back("system-prompt");
  if (changes.tools) causes.emplace_back("tools");
  if (changes.compaction) causes.emplace_back("compaction");
  if (changes.pruning) causes.emplace_back("pruning");
  if (cache_break.follows_long_idle()) causes.emplace_back("idle");
  return causes;
}

Pricer pricer_for(const Session& session, std::shared_ptr<const Prices> prices) {
  Pricer pricer(std::move(prices));
  pricer.fall_back_on(session.summary.logged_costs);
  return pricer;
}

FamilyCost::FamilyCost(const SessionFamily& family, std::shared_ptr<const PriceBook> price_book)
    : subagents(subagent_tree(family)), prices(std::move(price_book)) {
  Pricer pricer = pricer_for(family.session, prices);
  session = own_cost_report(family.session, pricer, explanation);
  total = session.own;
  by_model = session.by_model;
  std::vector<SubagentCost*> ancestors;
  for (SubagentCost& subagent : subagents) {
    if (subagent.session->summary.about.unreadable_reason) ++unreadable_subagents;
    const CostReport report = own_cost_report(*subagent.session, pricer, explanation);
    subagent.own = report.own;
    ancestors.resize(subagent.depth - 1);
    ancestors.push_back(&subagent);
    for (SubagentCost* ancestor : ancestors) ancestor->total.add(report.own);
    subagent_total.add(report.own);
    for (const auto& [model, bill] : report.by_model) by_model[model].add(bill);
  }
  total.add(subagent_total);
  doubts = pricer.doubts();

  for (const CacheBreak& cache_break : find_cache_breaks(family.session.records.calls, pricer)) {
    if (cache_break.call->index < family.session.summary.inherited_call_count) continue;
    cache_breaks.push_back(cache_break);
    cache_break_total.add(cache_break.call->tokens, cache_break.extra_dollars);
  }
  std::ranges::stable_sort(cache_breaks, std::greater(), [](const CacheBreak& cache_break) {
    return std::pair(cache_break.extra_dollars, cache_break.missed_tokens);
  });
}

std::optional<double> FamilyCost::cache_hit_percent() const {
  return (session.prompted.tokens + session.unprompted.tokens).cache_hit_percent();
}

std::set<std::string> FamilyCost::unpriced_models() const {
  std::set<std::string> models;
  for (const auto& [model, bill] : by_model) {
    if (bill.unpriced_calls > 0) models.insert(model);
  }
  return models;
}

Json cost_json(const SessionFamily& family, const FamilyCost& cost, std::size_t limit) {
  require_readable(family.session);
  const Page page{0, limit};
  const auto model_json = [](const auto& model) {
    return Json::object({{"model", text_or_null(model.first)}, {"cost", bill_json(model.second)}});
  };
  const auto is_inherited = [&](const auto& entry) {
    return entry.first >= 0 && entry.first < family.session.summary.inherited_entry_count;
  };
  const auto entry_json = [&](const auto& entry) {
    return Json::object({{"index", entry.first},
                         {"inherited", is_inherited(entry)},
                         {"undone", is_undone_entry(entry.first)},
                         {"cost", bill_json(entry.second)}});
  };
  auto entries = sorted_by_cost(cost.session.by_entry);
  std::ranges::stable_partition(entries, std::not_fn(is_inherited));
  return Json::object({
                          {"total", bill_json(cost.total)},
                          {"complete", cost.total.unpriced_calls == 0 && cost.unreadable_subagents == 0},
                          {"unpricedModels", Json::array(cost.unpriced_models(), text_or_null)},
                          {"unreadableSubagents", cost.unreadable_subagents},
                          {"own", bill_json(cost.session.own)},
                          {"parts", Json::object({
                                        {"prompted", bill_json(cost.session.prompted)},
                                        {"unprompted", bill_json(cost.session.unprompted)},
                                        {"compaction", bill_json(cost.session.compaction)},
                                        {"subagents", bill_json(cost.subagent_total)},
                                    })},
                          {"inherited", bill_json(cost.session.inherited)},
                          {"models", Json::array(sorted_by_cost(cost.by_model), model_json)},
                          {"subagents", Json::array(cost.subagents, subagent_json)},
                          {"entries", Json::array(page.of(entries), entry_json)},
                          {"entryCount", entries.size()},
                          {"cache", cache_json(cost, page)},
                          {"prices", price_source_json(*cost.prices)},
                          {"notes", Json::array(notes_on(cost.doubts), price_note_json)},
                      })
      .with_all_of(explanation_json(cost.explanation));
}

Json read_cost(Service& service, const std::string& id, const Parameters& parameters) {
  const SessionFamily family = service.history()->family(id, kForCost);
  return cost_json(family, FamilyCost(family, service.prices()), parameters.page().limit);
}

Json calls_json(const Session& session, std::shared_ptr<const Prices> prices, Page page) {
  require_readable(session);
  const std::vector<ModelCall>& calls = session.records.calls;
  Pricer pricer = pricer_for(session, std::move(prices));
  std::map<const ModelCall*, CacheBreak> breaks;
  for (const CacheBreak& cache_break : find_cache_breaks(calls, pricer))
    breaks[cache_break.call] = cache_break;

  const auto call_json = [&](const ModelCall& call) {
    const auto found = breaks.find(&call);
    return Json::object({
        {"index", call.index},
        {"time", call.time},
        {"place", place_json(call.place)},
        {"model", text_or_null(call.model)},
        {"purpose", purpose_name(call)},
        {"advisor", call.is_advisor},
        {"webSearches", call.billing.web_searches},
        {"inherited", call.index < session.summary.inherited_call_count},
        {"promptTokens", call.context_tokens},
        {"tokens", tokens_json(call.tokens)},
        {"usd", dollars_json(pricer.dollars_for(call))},
        {"afterCompaction", call.changes.compaction},
        {"modelSwitched", call.changes.model},
        {"cacheBreak", found == breaks.end() ? Json(nullptr) : break_json(found->second)},
    });
  };
  return Json::object({{"calls", Json::array(page.of(calls), call_json)}, {"total", calls.size()}});
}

std::string omissions_text(const FamilyCost& cost) {
  std::vector<std::string> omissions;
  if (cost.total.unpriced_calls > 0) {
    omissions.push_back(fmt::format("{} to {}", counted(cost.total.unpriced_calls, "unpriced call"),
                                    models_text(cost.unpriced_models())));
  }
  if (cost.unreadable_subagents > 0) {
    omissions.push_back(counted(static_cast<std::int64_t>(cost.unreadable_subagents), "unreadable subagent"));
  }
  return omissions.empty() ? "" : fmt::format("The total leaves out {}.", fmt::join(omissions, " and "));
}

}  // namespace wi::usage
