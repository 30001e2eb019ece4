#include "features/usage/session_cost.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "app/common_json.h"
#include "app/formatting.h"
#include "app/session_lookup.h"
#include "config/price_table.h"

namespace wi::usage {
namespace {

CostReport report_on(const Session& session, Pricer& pricer) {
  return report_cost(session.records.calls, session.summary.inherited_call_count, pricer);
}

/// Each parent's children in the order that they began, with no bills yet.
std::vector<SubagentCost> as_tree(const SessionFamily& family) {
  std::map<std::string, std::vector<const Session*>> children;
  for (const Session& subagent : family.subagents) {
    // A log that cannot be read no longer says whose it is.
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

/// The dearest first, and among the unpriced the largest.
template <typename Key>
std::vector<std::pair<Key, Bill>> by_cost(const std::map<Key, Bill>& bills) {
  std::vector<std::pair<Key, Bill>> sorted(bills.begin(), bills.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const std::pair<Key, Bill>& each) {
    return std::pair(each.second.priced_dollars, each.second.tokens.total());
  });
  return sorted;
}

std::string_view purpose_name(CallPurpose purpose) {
  if (purpose == CallPurpose::Compaction) return "compaction";
  if (purpose == CallPurpose::Aside) return "aside";
  return purpose == CallPurpose::Prompted ? "prompted" : "unprompted";
}

Json break_json(const CacheBreak& found) {
  const ModelCall& call = *found.call;
  return Json::object({
      {"call", call.index},
      {"time", call.time},
      {"place", place_json(call.place)},
      {"causes", Json::array(causes_of(found))},
      {"allowedTokens", found.allowed_tokens},
      {"missedTokens", found.missed_tokens},
      {"idleMs", found.idle_milliseconds},
      {"extraUsd", dollars_json(found.extra_dollars)},
  });
}

Json cache_json(const FamilyCost& cost, Page page) {
  return Json::object({
      {"hitPercent", cost.cache_hit_percent()},
      {"breaks", Json::array(page.of(cost.cache_breaks), break_json)},
      {"breakCount", cost.cache_breaks.size()},
      {"unpricedBreaks", cost.of_cache_breaks.unpriced_calls},
      {"extraUsd", dollars_json(cost.of_cache_breaks.dollars())},
  });
}

Json subagent_json(const SubagentCost& subagent) {
  const AboutFold& about = subagent.session->summary.about;
  const auto if_readable = [&](const Bill& bill) { return about.refusal ? Json(nullptr) : bill_json(bill); };
  return Json::object({
      {"id", subagent.session->id},
      {"parentId", about.start ? about.start->parent_id : std::nullopt},
      {"depth", subagent.depth},
      {"title", about.title ? about.title : about.first_prompt},
      {"own", if_readable(subagent.own)},
      {"total", if_readable(subagent.total)},
  });
}

Json price_source_json() {
  const BuiltInPrices& prices = built_in_prices();
  return Json::object({{"source", prices.source}, {"version", prices.version}, {"date", prices.date}});
}

}  // namespace

FamilyCost::FamilyCost(const SessionFamily& family, Pricer pricer)
    : session(report_on(family.session, pricer)),
      subagents(as_tree(family)),
      total(session.own),
      by_model(session.by_model) {
  std::vector<SubagentCost*> lineage;
  for (SubagentCost& subagent : subagents) {
    if (subagent.session->summary.about.refusal) ++unreadable_subagents;
    const CostReport report = report_on(*subagent.session, pricer);
    subagent.own = report.own;
    lineage.resize(subagent.depth - 1);
    lineage.push_back(&subagent);
    for (SubagentCost* ancestor : lineage) ancestor->total.add(report.own);
    of_subagents.add(report.own);
    for (const auto& [model, bill] : report.by_model) by_model[model].add(bill);
  }
  total.add(of_subagents);

  for (const CacheBreak& found : find_cache_breaks(family.session.records.calls, pricer)) {
    if (found.call->index < family.session.summary.inherited_call_count) continue;
    cache_breaks.push_back(found);
    of_cache_breaks.add(found.call->tokens, found.extra_dollars);
  }
  std::ranges::stable_sort(cache_breaks, std::greater(), [](const CacheBreak& found) {
    return std::pair(found.extra_dollars, found.missed_tokens);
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

std::vector<std::string_view> causes_of(const CacheBreak& found) {
  const RequestChanges& changes = found.call->changes;
  std::vector<std::string_view> causes;
  if (changes.model) causes.emplace_back("model-switch");
  if (changes.system_prompt) causes.emplace_back("system-prompt");
  if (changes.tools) causes.emplace_back("tools");
  if (changes.compaction) causes.emplace_back("compaction");
  if (changes.pruning) causes.emplace_back("pruning");
  if (found.follows_long_idle()) causes.emplace_back("idle");
  return causes;
}

Json cost_json(const SessionFamily& family, const FamilyCost& cost, std::size_t limit) {
  require_readable(family.session);
  const Page page{0, limit};
  const auto model_json = [](const auto& model) {
    return Json::object({{"model", text_or_null(model.first)}, {"cost", bill_json(model.second)}});
  };
  const auto entry_json = [&](const auto& entry) {
    return Json::object({{"index", entry.first},
                         {"inherited", entry.first < family.session.summary.inherited_entry_count},
                         {"cost", bill_json(entry.second)}});
  };
  auto entries = by_cost(cost.session.by_entry);
  std::ranges::stable_partition(entries, [&](const auto& entry) {
    return entry.first >= family.session.summary.inherited_entry_count;
  });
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
                    {"subagents", bill_json(cost.of_subagents)},
                })},
      {"inherited", bill_json(cost.session.inherited)},
      {"models", Json::array(by_cost(cost.by_model), model_json)},
      {"subagents", Json::array(cost.subagents, subagent_json)},
      {"entries", Json::array(page.of(entries), entry_json)},
      {"entryCount", entries.size()},
      {"cache", cache_json(cost, page)},
      {"prices", price_source_json()},
  });
}

Json read_cost(Service& service, const std::string& id, const Parameters& parameters) {
  const SessionFamily family = service.history()->family(id, kForCost);
  const std::shared_ptr<const Config> config = service.config();
  return cost_json(family, FamilyCost(family, pricer_for(config->settings)), parameters.page().limit);
}

Json calls_json(const Session& session, const Settings& settings, Page page) {
  require_readable(session);
  const std::vector<ModelCall>& calls = session.records.calls;
  Pricer pricer = pricer_for(settings);
  std::map<const ModelCall*, CacheBreak> breaks;
  for (const CacheBreak& found : find_cache_breaks(calls, pricer)) breaks[found.call] = found;

  const auto call_json = [&](const ModelCall& call) {
    const auto broke = breaks.find(&call);
    return Json::object({
        {"index", call.index},
        {"time", call.time},
        {"place", place_json(call.place)},
        {"model", text_or_null(call.model)},
        {"purpose", purpose_name(call.purpose)},
        {"inherited", call.index < session.summary.inherited_call_count},
        {"promptTokens", call.tokens.prompt()},
        {"tokens", tokens_json(call.tokens)},
        {"usd", dollars_json(pricer.dollars_for(call))},
        {"afterCompaction", call.changes.compaction},
        {"modelSwitched", call.changes.model},
        {"cacheBreak", broke == breaks.end() ? Json(nullptr) : break_json(broke->second)},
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
